"""Views, topics and invariants, over games played to their end."""

import pytest

from bot.cli.simulate import Simulation, Tally
from rules.engine.text import as_text
from rules.games.scoobies import RULESET

VARIANTS = {option.name: option.values[1] for option in RULESET.options}


@pytest.mark.parametrize(
    ("players", "policy", "options"),
    [(2, "random", {}), (5, "random", VARIANTS), (3, "sensible", {}), (4, "sensible", VARIANTS)],
)
def test_every_roll_is_shown_and_every_view_can_be_built(players, policy, options):
    game = Simulation(RULESET, players, seed=players, options=options)
    game.start()
    for table in game.moves(policy):
        post = " ".join(str(event.text) for event in table.events if event.audience is None)
        assert all(f"(#{roll.number})" in post for roll in table.chance.rolls)
        assert all(RULESET.panel(table, seat.id) or table.question_for(seat.id) for seat in table.seats)
        assert len(RULESET.sheets(table, None)) == players
        assert table.ending or RULESET.overview(table, None)
        assert len(RULESET.picture(table, None).alt) <= 1024
    assert game.game.ending


def test_sensible_play_wins_some_loses_some_and_beats_random_play():
    wins = {}
    for policy in ("random", "sensible"):
        tally = Tally()
        for seed in range(12):
            tally.play(Simulation(RULESET, 3, seed), policy, seed)
        assert not tally.failures
        wins[policy] = tally.outcomes["scoobies win"]
    assert wins["random"] + 2 < wins["sensible"] < 12


def test_rules_explain_every_monster_quality_card_place_and_scooby_once():
    content = RULESET.builtin_content()
    topics = RULESET.topics(content)
    names = [topic.name for topic in topics]
    qualities = [name for species in content.species.values() for name in species.qualities]
    things = [*content.species, *qualities, *content.evil, *content.gear, *content.abilities, *content.places]
    assert {*things, *content.characters} <= set(names)
    assert len(names) == len(set(names))
    luke = topics[names.index("Luke")]
    assert "Health 4 · Combat 4 · Armor 2" in str(as_text(luke.lines[0]))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda state: state.people.update(Library=-1), "counts run from 0"),
        (lambda state: state.vampires.update(Mars=1), "“Mars” is no place"),
        (lambda state: state.monsters.clear(), "the Master must be in play"),
        (lambda state: state.people.update(Library=2), "blue cubes are not conserved"),
        (lambda state: state.vampires.update({"Oak Park": 1}), "red cubes are not conserved"),
        (lambda state: state.decks["armory"].cards.pop(), "a card of the armory deck was lost or copied"),
    ],
)
def test_a_spoilt_position_is_noticed(spoil, complaint):
    game = Simulation(RULESET, 2, seed=1)
    table = game.start()
    assert not [*RULESET.problems(table), *RULESET.audit(table)]
    spoil(table.state)
    assert complaint in "; ".join([*RULESET.problems(table), *RULESET.audit(table)])
