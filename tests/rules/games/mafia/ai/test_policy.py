"""Stand-ins."""

import pytest

from bot.cli.simulate import Simulation
from rules.games.mafia import RULESET
from rules.games.mafia.rules import votes
from tests.rules.games.mafia.table import Table

HUNCHES = range(12)


def wishes(table, who):
    """What the stand-in would do, whatever its hunches."""
    seen, seat, found = table.seen_by(who), table.seat(who), set()
    for seen.state.players[seat].hunch in HUNCHES:
        move = RULESET.sensible(seen, seat, table.luck)
        found.add(" ".join([move.action, *move.args.values()]))
    return found


def test_a_cop_votes_for_the_guilty_spares_the_innocent_and_looks_at_someone_new():
    table = Table("Goon + Cop x2")
    table.night("B act A", "C act G")
    table.votes("DG EG")
    assert wishes(table, "B") == {"vote A"}
    assert "vote G" not in wishes(table, "C")
    table.deadline()
    assert "act A" not in wishes(table, "B")


def test_a_tracker_and_a_watcher_vote_for_whoever_visited_the_dead():
    table = Table("Goon + Tracker + Watcher")
    table.night("A kill G", "B act A", "C act G")
    assert wishes(table, "B") == wishes(table, "C") == {"vote A"}


def test_partners_spare_each_other():
    table = Table("Goon x2 + Mason x2", 9)
    table.votes("EB FB GD HD")
    assert "vote B" not in wishes(table, "A")
    assert "vote D" not in wishes(table, "C")
    table.votes("E- F- G- H-")
    table.deadline()
    assert {"kill A", "kill B", "ready"}.isdisjoint(wishes(table, "A"))


def test_a_killer_tries_someone_else_after_a_failed_kill():
    table = Table("Goon + Doctor", 5)
    table.night("A kill E", "B act E")
    table.deadline()
    assert wishes(table, "A") == {"kill B", "kill C", "kill D"}


def test_a_stand_in_leaves_a_partners_kill_as_it_is():
    table = Table("Goon x2")
    table.deadline()
    table.do("A", "kill G")
    assert wishes(table, "B") == {"ready"}


def test_even_a_sure_cop_hammers_only_once_everyone_has_voted():
    table = Table("Goon + Cop", 5)
    table.night("B act A")
    table.votes("CA DA")
    assert "vote A" not in wishes(table, "B")
    table.votes("B0 AC")
    assert not RULESET.wants_to_move(table.seen_by("B"), "s2")
    table.votes("EC")
    assert RULESET.wants_to_move(table.seen_by("B"), "s2")
    assert wishes(table, "B") == {"vote A"}


def test_when_a_stand_in_moves_by_day_depends_on_no_role():
    tables = Table("Goon x2 + Cop"), Table("Cop + Townie x4 + Goon x2")
    for vote in ("AB", "BC", "CA", "DA", "EF", "FG", "GB", "AB", "BA"):
        for table in tables:
            table.votes(vote)
        assert tables[0].movers() == tables[1].movers()
    assert tables[0].movers() == ["s3", "s4", "s5", "s6", "s7"]


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_a_game_with_every_role_is_played_out_and_no_hammer_comes_early(policy):
    roles = (
        "Cop + Doctor + Jailkeeper + Tracker + Watcher + 1-shot Vigilante + Bulletproof + Mason x2 + Miller + "
        "Roleblocker + Rolecop + Godfather + Goon + Serial Killer + Jester"
    )
    simulation = Simulation(RULESET, 17, 1, options={"roles": roles, "flip": "side"})
    simulation.start()
    idle = []
    for t in simulation.moves(policy):
        if policy == "sensible" and any(event.topic == "hammer" for event in t.events):
            assert idle in ([], [t.actor])
        idle = votes.not_voting(t.state)
    assert simulation.game.ending
