"""The headline, the status block and the private panel."""

from collections import Counter
from collections.abc import Iterator

from rules.games.dungeon import belongings, ending, layout, settings, stacks, wording
from rules.games.dungeon.actions import combat, timing
from rules.games.dungeon.cards import GEAR, LOOT_EFFECTS
from rules.games.dungeon.printed import CAST, RULES, TRICKS, boosted
from rules.games.dungeon.state import ENTRANCE, UNARMED, DungeonGame, Hero, Room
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
        (f"{hero.misses}, misses a turn", hero.misses),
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
    contents = [monsters, f"{len(room.pile)} loot" * bool(room.pile), "stairs" * room.stairs]
    return text("**Monsters in {}** {}", room.id, " · ".join(filter(None, contents)))


def overview(g: DungeonGame) -> Iterator[Text]:
    if not g.ending:
        yield _goal(g)
        yield from (room_line(g, room) for _, room in sorted(g.state.rooms.items()) if room.stack)


def _schtick_fields(hero: Hero, name: str) -> dict[str, str]:
    held = hero.schticks[name]
    card = boosted(name, held - 1)
    barred = "barred this turn" if name in hero.barred else "barred next turn" * (name in hero.barred_next)
    return {
        "title": wording.schtick_title(card, held),
        "rules": wording.schtick_rules(card),
        "state": "flipped" if name in hero.flipped else barred,
    }


def _equipped(g: DungeonGame, key: str) -> str:
    card = g.content.loot[key]
    works = card.effect in GEAR or card.effect == "evade"
    bonus = f", {LOOT_EFFECTS[card.effect].format(card.amount)}" if works else ""
    return f"{card.name}: {wording.counted(card.faces)}{bonus}"


def sheet(g: DungeonGame, hero: Hero) -> Sheet:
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
    }
    return Sheet(CAST[hero.name].full_name, fields, hero.seat)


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
        facts += [wording.room_rules(g.content.rooms[room.card]), "stairs down" * room.stairs]
        facts.append(f"{len(room.pile)} loot here" * bool(room.pile))
    yield text(
        "**{}** {}", wording.place(g, hero.room) if room else ENTRANCE, " · ".join(filter(None, facts))
    )
    for at, threat in enumerate(stacks.threats(g, room, hero.name) if room else ()):
        yield text(
            "**{}** {}: {}", "Under it" if at else "Top", threat.card.name, wording.threat_numbers(threat)
        )
        for ability in () if at else threat.card.abilities:
            yield text("*{}*: {}", ability, wording.ability_rules(ability))


def _odds(g: DungeonGame) -> Iterator[Text]:
    if combat.no_fight(g, g.state.active.seat):
        return
    found = combat.in_room(g, {})
    for name in (*found.clash.battle_schticks(), UNARMED):
        reasons = [found.clash.why_not(name, role) for role in found.roles]
        if all(reasons):
            yield text("~~{}~~ {}", name, reasons[-1] or "")
        elif name != UNARMED or found.choices() == [UNARMED]:
            usable = [role for role, reason in zip(found.roles, reasons, strict=True) if not reason]
            notes = [combat.in_room(g, {"role": role}).option(name).detail for role in usable]
            yield text("**{}** {}", name, "; ".join(notes))


def _holdings(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    for title, keys in (("Stash", hero.stash), ("Equipped", hero.equipped)):
        cards = [
            f"{g.content.name(key)}{f' ×{count}' * (count > 1)} ({wording.loot_rules(g.content.loot[key])})"
            for key, count in Counter(keys).items()
        ]
        if cards:
            yield text("**{}** {}", title, " · ".join(cards))
    yield text("**Hand** {}", wording.card_names(g, hero.hand) or "empty")
    for name in dict.fromkeys(hero.hand):
        if name in TRICKS:
            yield text("*{}*: {}.{}", name, wording.trick_rules(name), _arming(g, hero, name))
    schticks, loot = layout.gate(g)
    held = f"{hero.schtick_cards} and {len(hero.loot)}"
    gate = f" The lair takes {schticks} schtick cards and {loot} loot; you have {held}."
    yield text(
        "**Progress** {} from kills, and {} of yours on loot. Trade {} of either for a schtick (a skill).{}",
        plural(belongings.xs(g, hero), "X"),
        plural(belongings.faces(g, hero.name, hero.loot), "face"),
        RULES.price,
        "" if g.state.slayer else " You may enter the lair." if layout.passes_gate(g, hero) else gate,
    )


def _arming(g: DungeonGame, hero: Hero, name: str) -> str:
    if TRICKS[name].window == "start":
        return ""
    condition = g.preset(hero.seat, settings.arming_order(name))
    return f" Armed: {condition}." if condition else " Arm it under Standing orders."


def _advice(g: DungeonGame) -> str:
    stage = g.state.turn.stage
    if stage == "start" and g.state.slayer:
        return f"Run. The Entrance is {plural(layout.depth(g.state, g.state.active.room), 'step')} away."
    if stage == "start" and timing.monsters_here(g):
        return "Fight, as the attacker, or move away."
    if stage == "start" and g.state.active.room == ENTRANCE:
        return "Move into the dungeon."
    return {
        "start": "Take, search and trade are free. Then move, stay, shoot or rest.",
        "owed": "Fight. You may pay loot for help.",
        "pressing": "Fight the next monster, or stop here. Any other step ends your fighting.",
        "met": "Attack a hero here if you wish, and end your turn.",
    }.get(stage, "Take any last free steps, and end your turn.")
