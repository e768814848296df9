"""Random play under random standing orders, and a GM's edits."""

import random

import pytest

from bot.cli.simulate import Simulation
from rules.engine import GM, Refusal, UserText, runner
from rules.games.dungeon import RULESET
from tests.rules.games.dungeon.scene import Scene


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
        ("heroes.Roy.hp", "5", "0 to 4 Hp"),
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


def test_the_audit_notices_a_lost_card():
    game = Simulation(RULESET, 2, 1)
    game.start()
    assert list(RULESET.audit(game.game)) == []
    game.game.state.loot_deck.cards.pop()
    game.game.state.active.hand.pop()
    assert list(RULESET.audit(game.game)) == [
        "a battle card was lost or copied",
        "a loot card was lost or copied",
    ]
