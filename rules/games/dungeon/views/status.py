"""The headline and the status block."""

from collections import Counter
from collections.abc import Iterator

from rules.games.dungeon.content import card_text
from rules.games.dungeon.content.cards import GEAR, LOOT_EFFECTS
from rules.games.dungeon.content.printed import CAST, RULES, TRICKS, boosted
from rules.games.dungeon.rules import ending, layout, stacks, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, Hero, Room
from rules.kit import Sheet, Text, join, plural, text


def headline(g: DungeonGame) -> Text:
    state = g.state
    places: dict[str, list[str]] = {}
    for hero in state.heroes.values():
        place = "Out" if hero.out else ENTRANCE if hero.room == ENTRANCE else f"Room {hero.room}"
        places.setdefault(place, []).append(hero.name if hero.out else f"{hero.name} {hero.hp} Hp")
    heroes = join((text("{}: {}", place, ", ".join(there)) for place, there in places.items()), " · ")
    if state.slayer:
        return text("Collapsing, {} left · {}", plural(len(state.rooms), "room"), heroes)
    return heroes


def conditions(hero: Hero) -> list[str]:
    flags = (
        ("resting", hero.resting),
        ("fleeing", hero.fleeing),
        (f"{wording.why_missing(hero)}, misses a turn", hero.misses),
        ("moves 1 step next turn", hero.slowed),
    )
    return [name for name, holds in flags if holds]


def _goal(g: DungeonGame) -> Text:
    schticks, loot = layout.gate(g)
    if g.state.slayer:
        return text("**Xykon** was killed by {}. A room falls after every turn.", g.state.slayer)
    room = stacks.xykon_room(g)
    where = f"is in {room.id}" if room else f"waits in his lair, below floor {layout.length(g).floors}"
    if g.round > layout.last_gated_round(g):
        return text(
            "**Xykon** {}. The lair is open to all until round {}.", where, 2 * layout.last_gated_round(g)
        )
    return text("**Xykon** {}. Entering the lair takes {} schtick cards and {} loot.", where, schticks, loot)


def room_line(g: DungeonGame, room: Room) -> Text:
    monsters = wording.card_names(g, (foe.card for foe in room.stack))
    contents = [monsters, *wording.loot_and_stairs(room)]
    return text("**Monsters in {}** {}", room.id, " · ".join(contents))


def overview(g: DungeonGame) -> Iterator[Text]:
    if not g.ending:
        yield _goal(g)
        yield ending.standings_so_far(g)
        yield from (room_line(g, room) for _, room in sorted(g.state.rooms.items()) if room.stack)


def _schtick_fields(hero: Hero, name: str) -> dict[str, str]:
    held = hero.schticks[name]
    card = boosted(name, held - 1)
    barred = (
        "barred this turn" if name in hero.barred else "barred next turn" if name in hero.barred_next else ""
    )
    return {
        "title": card_text.schtick_title(card, held),
        "rules": card_text.schtick_rules(card),
        "state": "flipped" if name in hero.flipped else barred,
    }


def _equipped(g: DungeonGame, key: str) -> str:
    card = g.content.loot[key]
    works = card.effect in GEAR or card.effect == "evade"
    bonus = f", {LOOT_EFFECTS[card.effect].format(card.amount)}" if works else ""
    return f"{card.name}: {card_text.counted(card.faces)}{bonus}"


def _summary(hero: Hero) -> Text:
    if hero.points:
        return text("🏆 {}", plural(sum(hero.points.values()), "point"))
    where = "out" if hero.out else hero.room
    return text(
        "❤️ {}/{} · 📍 {} · 🎓 {} · 💰 {}", hero.hp, RULES.hp, where, hero.schtick_cards, len(hero.loot)
    )


def _hidden_cards(g: DungeonGame, keys: list[str]) -> list[dict[str, str]]:
    def rules(key: str) -> str:
        if key in g.content.loot:
            return card_text.loot_rules(g.content.loot[key])
        return (
            card_text.trick_rules(key)
            if key in TRICKS
            else card_text.monster_numbers(g.content.monsters[key])
        )

    return [
        {"title": card_text.copies(g.content.name(key), count), "rules": rules(key)}
        for key, count in Counter(keys).items()
    ]


def sheet(g: DungeonGame, hero: Hero, *, with_secrets: bool = False) -> Sheet:
    fields = {
        "info": CAST[hero.name].info,
        "hp": hero.hp,
        "most_hp": RULES.hp,
        "conditions": conditions(hero),
        "schticks": [_schtick_fields(hero, name) for name in hero.schticks],
        "hidden": len(hero.stash),
        "equipped": [_equipped(g, key) for key in hero.equipped],
        "monsters": ["X" * g.content.monsters[key].xs for key in hero.kills],
        "battle_deck": plural(len(hero.hand), "card"),
        "stash": _hidden_cards(g, hero.stash) if with_secrets else [],
        "hand": _hidden_cards(g, hero.hand) if with_secrets else [],
    }
    return Sheet(CAST[hero.name].full_name, fields, hero.seat, _summary(hero), hero.name)
