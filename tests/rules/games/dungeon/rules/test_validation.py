"""Random play under random standing orders, and a GM's edits."""

import random

import pytest

from bot.cli.simulate import Simulation
from rules.engine import GM, Refusal, UserText, runner
from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.positions import JUNK, Scene


def play_with_standing_orders(seed, players, prompt):
    game, whim = Simulation(RULESET, players, seed, options={"prompt": prompt}), random.Random(seed)
    game.start()
    said = []
    for table in game.moves("random"):
        seat, kind = whim.choice(table.seats).id, whim.choice(RULESET.preset_kinds)
        table.presets.setdefault(seat, {})[kind.name] = whim.choice(kind.param.legal(table, seat, {})).value
        said += [str(event.text) for event in table.events]
    return game.game, "\n".join(said)


@pytest.mark.parametrize(("players", "prompt"), [(6, "off"), (3, "on")])
def test_random_play_under_random_standing_orders_ends_by_the_rules(players, prompt):
    game, said = play_with_standing_orders(1, players, prompt)
    assert game.ending.winners
    assert "armed beforehand" in said


def edit(scene, path, value):
    scene.run(GM, runner.Edit(path, UserText(value)))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("heroes.Roy.hp", "5", "hp runs from 0 to 4"),
        ("heroes.Roy.hp", "-1", "hp runs from 0 to 4"),
        ("heroes.Roy.schticks.Greenhilt Sword", "0", "must be 1 or more"),
        ("turn.steps", "-1", "steps must be 0 or more"),
        ("turn.pickups", "-1", "pickups must be 0 or more"),
        ("turn.kills", "-1", "kills must be 0 or more"),
        ("order", '["Roy"]', "heroes who are playing"),
        ("heroes.Roy.room", "2A", "no room that exists"),
        ("heroes.Roy.stash", '["Rake in the Dark"]', "cannot hold “Rake in the Dark”"),
        ("heroes.Roy.schticks.Fireball", "1", "cannot hold “Fireball”"),
        ("heroes.Roy.out", "1", "after Xykon's death"),
        ("rooms.1C.column", "7", "unbroken row"),
        ("room_deck", "[]", "too few cards"),
        ("turn.hero", "Durkon", "heroes who are playing"),
    ],
)
def test_an_edit_that_would_break_the_game_is_refused(path, value, reason):
    with pytest.raises(Refusal, match=reason):
        edit(Scene("Roy"), path, value)


def test_a_gm_may_clear_away_the_monster_that_a_hero_must_fight():
    scene = Scene("Roy")
    scene.act("move 1B")
    edit(scene, "rooms.1B.stack", "[]")
    scene.act("done")
    assert scene.waiting() == ["Elan"]


def test_a_gm_may_take_away_the_pickups_while_haley_chooses():
    scene = Scene("Haley")
    scene.me.schticks["Greed is Good"], scene.room("1A").pile = 1, [JUNK] * 2
    scene.act("greed")
    edit(scene, "turn.pickups", "0")
    scene.act(f"choose {JUNK}")
    assert (scene.state.turn.pickups, scene.hero("Haley").stash) == (0, [JUNK])


def test_the_audit_notices_a_lost_card():
    game = Simulation(RULESET, 2, 1)
    game.start()
    assert list(RULESET.audit(game.game)) == []
    loot, card = game.game.state.loot_deck.cards.pop(), game.game.state.active.hand.pop()
    assert list(RULESET.audit(game.game)) == [
        f"a card of the battle deck was lost or copied: {card}",
        f"a card of the loot deck was lost or copied: {loot}",
    ]
