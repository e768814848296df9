"""The top of a player's private panel. What each hidden card does is on their own sheet."""

from collections.abc import Iterator

from rules.games.dungeon import settings
from rules.games.dungeon.actions import combat, guards
from rules.games.dungeon.content import card_text, looks
from rules.games.dungeon.content.printed import RULES, TRICKS
from rules.games.dungeon.rules import ending, inventory, layout, stacks, wording
from rules.games.dungeon.state import ENTRANCE, UNARMED, DungeonGame, Hero
from rules.games.dungeon.views import story
from rules.games.dungeon.views.status import conditions
from rules.kit import Text, join, meter, plural, text


def panel(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    if hero.out:
        yield text("🌞 You are out, with {} points.", sum(ending.points(g, hero).values()))
        return
    to_move = hero is g.state.active and not g.blocked
    fights = to_move and guards.is_open(g, combat.fight)
    yield from _surroundings(g, hero)
    if fights:
        yield from _odds(g)
    yield from _holdings(g, hero, briefly=fights)
    if to_move:
        yield text("👉 **{}**", _advice(g))


def _surroundings(g: DungeonGame, hero: Hero) -> Iterator[Text]:
    yield join([f"❤️ {meter(hero.hp, RULES.hp)}", *conditions(hero)], " · ")
    if not (room := g.state.rooms.get(hero.room)):
        yield text("🌞 **{}**", ENTRANCE)
        return
    card = g.content.rooms[room.card]
    name = text("{} **{}**", looks.room_icon(card), wording.place(g, room.id))
    yield join([name, *filter(None, [card_text.room_rules(card)]), *wording.loot_and_stairs(room)], " · ")
    if not (threats := stacks.threats(g, room, hero.name)):
        return
    top = threats[0]
    yield text("{} **{}**: {}", looks.monster_face(top.card).icon, top.card.name, wording.threat_numbers(top))
    for ability in top.card.abilities:
        yield text("*{}*: {}", ability, card_text.ability_rules(ability))
    for threat in threats[1:]:
        yield text("Under it, {}: {}", threat.card.name, wording.threat_numbers(threat))


def _odds(g: DungeonGame) -> Iterator[Text]:
    plan = combat.in_room(g, {})
    for name in (*plan.matchup.battle_schticks(), UNARMED):
        reasons = [plan.matchup.why_not(name, role) for role in plan.roles]
        if all(reasons):
            yield text("🚫 ~~{}~~ {}", name, reasons[-1] or "")
        elif name != UNARMED or plan.choices() == [UNARMED]:
            yield text("⚔️ **{}** {}", name, plan.note(name, {}))


def _holdings(g: DungeonGame, hero: Hero, *, briefly: bool) -> Iterator[Text]:
    if not briefly:
        keep = layout.loot_to_keep(g, hero)
        yield text("{}{}", story.progress(g, hero), f". Keep {keep} loot to get in." if keep else "")
    if hero.deck and not briefly:
        yield text(
            "🎓 A new schtick (skill) costs {} kill marks, or Xs (you have {}), "
            "or loot that shows your face {} times (you have {}).",
            *(RULES.price, inventory.xs(g, hero), RULES.price, inventory.faces(g, hero.name, hero.loot)),
        )
    tricks = [name for name in dict.fromkeys(hero.hand) if name in TRICKS]
    monsters = plural(sum(key not in TRICKS for key in hero.hand), "monster")
    armed = {
        name: g.preset(hero.seat, settings.arming_preset(name))
        for name in tricks
        if TRICKS[name].window != "start"
    }
    cards = [f"{name} (armed: {armed[name]})" if armed.get(name) else name for name in tricks]
    held = text("🎒 {} loot · 🃏 {}", len(hero.loot), join([monsters, *cards]))
    yield held if briefly else text("{}. *My sheet* explains each.", held)
    if unarmed := [name for name, condition in armed.items() if not condition]:
        yield text("Arm {} under Standing orders.", join(unarmed))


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
        "pressing": "Fight on, or stop. Any other step ends your fighting.",
        "met": "Attack a hero here if you wish, and end your turn.",
    }.get(stage, "Take any last free steps, and end your turn.")
