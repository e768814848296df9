"""The premise, the state of the race, and the ending. All of it comes from public facts."""

from rules.games.dungeon.content.looks import XYKON
from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.rules import ending, layout, stacks
from rules.games.dungeon.state import DungeonGame, Hero
from rules.kit import Passage, SeatId, Text, join, meter, passage, plural, series, text

_MEDALS = ("🥇", "🥈", "🥉")
_DEEDS = {  # By the names in `ending.points`.
    "Xykon": "killed Xykon",
    "schticks": "piled up schticks",
    "loot": "hung on to the right loot",
    "exit": "knew when to leave",
}
_SCORED_FOR = {"exit": "a quick exit"}


def opening(g: DungeonGame) -> Passage:
    return passage(
        "The Dungeon of Dorukan",
        text(
            "Xykon the lich lurks under {} floors of underpaid monsters. "
            "Only teamwork can stop him. Sadly, there is a scoreboard.",
            layout.length(g).floors,
        ),
        face=XYKON,
    )


def goal(g: DungeonGame) -> Text:
    return text(
        "Get {} schticks (skills) and {} loot to enter the lair. Kill Xykon, get out, and brag: most points wins.",
        *layout.gate(g),
    )


def _lacks(g: DungeonGame, hero: Hero) -> tuple[int, int]:
    schticks, loot = layout.gate(g)
    return max(schticks - hero.schtick_cards, 0), max(loot - len(hero.loot), 0)


def _needs(g: DungeonGame, hero: Hero) -> Text:
    schticks, loot = _lacks(g, hero)
    return series([plural(schticks, "schtick")] * bool(schticks) + [f"{loot} loot"] * bool(loot))


def threat(g: DungeonGame) -> Text | None:
    state, heroes = g.state, g.state.heroes.values()
    if g.ending:
        return None
    if state.slayer:
        return text("The dungeon is falling in, with {} left. Run!", plural(len(state.rooms), "room"))
    if g.round > layout.last_gated_round(g):
        return text("The lair is open to all. Time runs out after round {}.", 2 * layout.last_gated_round(g))
    if room := stacks.xykon_room(g):
        minions = plural(len(room.stack) - 1, "minion") if room.stack[1:] else "no minions left"
        return text("Xykon is in room {}, with {}.", room.id, minions)
    lair = layout.lair_floor(g)
    if inside := [hero.name for hero in heroes if state.floor_of(hero) == lair]:
        return text("{} {} in the lair, hunting Xykon.", series(inside), "are" if inside[1:] else "is")
    if ready := [hero.name for hero in heroes if layout.passes_gate(g, hero)]:
        return text("{} {} ready for Xykon's lair.", series(ready), "are" if ready[1:] else "is")
    least = min(sum(_lacks(g, hero)) for hero in heroes)
    first, *level = leaders = [hero for hero in heroes if sum(_lacks(g, hero)) == least]
    if len(leaders) == len(heroes) or level[1:]:
        return text("Nobody leads the race to Xykon's lair.")
    if level:
        return text("{} lead the race to Xykon's lair.", series(hero.name for hero in leaders))
    return text("{} leads the race to the lair, {} short.", first.name, _needs(g, first))


def _way_to_lair(g: DungeonGame) -> str:
    last = layout.length(g).floors
    if stairs := layout.stairs_on(g.state, last):
        return f"down the stairs in {stairs.id}"
    floor = next(floor for floor in range(1, last + 1) if not layout.stairs_on(g.state, floor))
    return f"below floor {last}: search floor {floor} for stairs"


def progress(g: DungeonGame, hero: Hero) -> Text:
    """Toward the lair, or else toward the exit."""
    if hero.out:
        return text("🌞 Safely out")
    if g.state.slayer:
        return text("🏃 {} from the exit", plural(layout.depth(g.state, hero.room), "step"))
    if g.state.floor_of(hero) == layout.lair_floor(g):
        return text("🔓 In the lair")
    if layout.passes_gate(g, hero):
        return text("🔓 Ready for the lair, {}", _way_to_lair(g))
    return text("🔒 {} short of the lair", _needs(g, hero))


def meters(g: DungeonGame, seat: SeatId | None) -> list[Text]:
    hero = next((hero for hero in g.state.heroes.values() if hero.seat == seat), None)
    if g.ending or not hero:
        return []
    return [text("{} ❤️ {}", hero.name, meter(hero.hp, RULES.hp)), progress(g, hero)]


def finale(g: DungeonGame) -> Passage | None:
    if not g.ending:
        return None
    if not (slayer := g.state.slayer):
        words = text(
            "Xykon gets bored and goes to bed. The heroes call it a moral victory, and count the loot."
        )
        return passage("Xykon outlasts the party", words, face=XYKON)
    winner = g.state.played_by(g.ending.winners[0]).name if g.ending.winners else slayer
    words = (
        text("The dungeon is a dent in a field, and {} will never let anyone forget who dented it.", slayer)
        if winner == slayer
        else text(
            "The dungeon is a dent in a field. {} did the deed, but {} kept the receipts.", slayer, winner
        )
    )
    return passage(text("{} gets to brag", winner), words, face=winner)


def standings(g: DungeonGame) -> list[Text]:
    return [
        text(
            "{} **{} {}**: {}",
            _MEDALS[at] if at < len(_MEDALS) else "🎗️",
            hero.name,
            sum(hero.points.values()),
            join(f"{n} for {_SCORED_FOR.get(what, what)}" for what, n in hero.points.items() if n),
        )
        for at, hero in enumerate(ending.ranking(g))
        if hero.points
    ]


def why_won(g: DungeonGame, hero: Hero) -> Text | str:
    """Whatever gained the most on the best of the others."""
    if not hero.points:
        return ""
    rival = next(other for other in ending.ranking(g) if other is not hero)
    lead = {what: hero.points.get(what, 0) - rival.points.get(what, 0) for what in _DEEDS}
    margin = sum(lead.values())
    if margin:
        gap = f"beat {rival.name} by {plural(margin, 'point')}"
    elif hero.name == g.state.slayer:
        gap = f"took the tie with {rival.name} as the slayer"
    else:
        gap = (
            f"took the tie with {rival.name} by getting out sooner" if hero.out else f"tied with {rival.name}"
        )
    best = max(lead, key=lead.__getitem__)
    return text("{}, and {}.", _DEEDS[best], gap) if lead[best] > 0 else text("{}.", gap)
