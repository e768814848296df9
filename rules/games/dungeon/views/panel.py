"""The top of a player's private panel."""

from collections import Counter
from collections.abc import Iterator

from rules.games.dungeon import settings
from rules.games.dungeon.actions import combat, guards
from rules.games.dungeon.content import card_text
from rules.games.dungeon.content.printed import RULES, TRICKS
from rules.games.dungeon.rules import ending, inventory, layout, stacks, wording
from rules.games.dungeon.state import ENTRANCE, UNARMED, DungeonGame, Hero
from rules.games.dungeon.views.status import conditions
from rules.kit import Text, plural, text


def panel(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    if hero.out:
        yield text("You are out, with {} points.", sum(ending.points(g, hero).values()))
        return
    yield from _surroundings(g, hero)
    if hero is g.state.active and not g.blocked:
        yield from _odds(g)
    yield from _holdings(g, hero)
    if hero is g.state.active and not g.blocked:
        yield text("**Next** {}", _advice(g))


def _surroundings(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    room = g.state.rooms.get(hero.room)
    facts = [f"Hp {hero.hp}/{RULES.hp}", *conditions(hero)]
    if room:
        facts.append(card_text.room_rules(g.content.rooms[room.card]))
        if room.stairs:
            facts.append("stairs down")
        if room.pile:
            facts.append(f"{len(room.pile)} loot here")
    yield text(
        "**{}** {}", wording.place(g, hero.room) if room else ENTRANCE, " · ".join(filter(None, facts))
    )
    for at, threat in enumerate(stacks.threats(g, room, hero.name) if room else ()):
        yield text(
            "**{}** {}: {}", "Under it" if at else "Top", threat.card.name, wording.threat_numbers(threat)
        )
        for ability in () if at else threat.card.abilities:
            yield text("*{}*: {}", ability, card_text.ability_rules(ability))


def _odds(g: DungeonGame) -> Iterator[Text]:
    if not guards.is_open(g, combat.fight):
        return
    plan = combat.in_room(g, {})
    for name in (*plan.matchup.battle_schticks(), UNARMED):
        reasons = [plan.matchup.why_not(name, role) for role in plan.roles]
        if all(reasons):
            yield text("~~{}~~ {}", name, reasons[-1] or "")
        elif name != UNARMED or plan.choices() == [UNARMED]:
            usable = [role for role, reason in zip(plan.roles, reasons, strict=True) if not reason]
            notes = [combat.in_room(g, {"role": role}).option(name).detail for role in usable]
            yield text("**{}** {}", name, "; ".join(notes))


def _holdings(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    for title, keys in (("Stash", hero.stash), ("Equipped", hero.equipped)):
        cards = [
            f"{card_text.copies(g.content.name(key), count)} ({card_text.loot_rules(g.content.loot[key])})"
            for key, count in Counter(keys).items()
        ]
        if cards:
            yield text("**{}** {}", title, " · ".join(cards))
    yield text("**Hand** {}", wording.card_names(g, hero.hand) or "empty")
    for name in dict.fromkeys(hero.hand):
        if name in TRICKS:
            yield text("*{}*: {}.{}", name, card_text.trick_rules(name), _arming(g, hero, name))
    schticks, loot = layout.gate(g)
    held = f"{hero.schtick_cards} and {len(hero.loot)}"
    gate = f" The lair takes {schticks} schtick cards and {loot} loot; you have {held}."
    yield text(
        "**Progress** {} from kills, and {} of yours on loot. Trade {} of either for a schtick (a skill).{}",
        plural(inventory.xs(g, hero), "X"),
        plural(inventory.faces(g, hero.name, hero.loot), "face"),
        RULES.price,
        "" if g.state.slayer else " You may enter the lair." if layout.passes_gate(g, hero) else gate,
    )


def _arming(g: DungeonGame, hero: Hero, name: str) -> str:
    if TRICKS[name].window == "start":
        return ""
    condition = g.preset(hero.seat, settings.arming_preset(name))
    return f" Armed: {condition}." if condition else " Arm it under Standing orders."


def _advice(g: DungeonGame) -> str:
    stage = g.state.turn.stage
    if stage == "start" and g.state.slayer:
        return f"Run. The Entrance is {plural(layout.depth(g.state, g.state.active.room), 'step')} away."
    if stage == "start" and guards.monsters_here(g):
        return "Fight, as the attacker, or move away."
    if stage == "start" and g.state.active.room == ENTRANCE:
        return "Move into the dungeon."
    return {
        "start": "Take, search and trade are free. Then move, stay, shoot or rest.",
        "owed": "Fight. You may pay loot for help.",
        "pressing": "Fight the next monster, or stop here. Any other step ends your fighting.",
        "met": "Attack a hero here if you wish, and end your turn.",
    }.get(stage, "Take any last free steps, and end your turn.")
