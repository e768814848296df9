"""Votes, the hammer and the deadline."""

import pytest

from rules.kit import Refusal
from tests.rules.games.mafia.table import Table


@pytest.mark.parametrize(
    ("players", "votes", "dead"),
    [(7, "AG BG CG DG", "G"), (6, "AF BF CF FF", "F"), (6, "A0 B0 C0", ""), (7, "A0 B0 C0 D0", "")],
)
def test_more_than_half_hammers_and_so_does_half_on_nobody(players, votes, dead):
    table = Table(players=players)
    table.votes(votes[:-3])
    assert table.phase == "Day 1"
    table.votes(votes[-2:])
    assert (table.phase, table.dead) == ("Night 1", dead)


@pytest.mark.parametrize(
    ("votes", "dead"),
    [
        ("", ""),
        ("AG", "G"),
        ("AG A-", ""),
        ("AF BG CG", "G"),
        ("AG BF", "G"),
        ("AG BF CF DG", "F"),
        ("AG BG CF DF EG A-", "G"),
        ("AG BG CF DF B- BG", "F"),
        ("AG BF AG", "G"),
        ("A0 B0 CG", ""),
        ("A0 BG", ""),
        ("BG A0", "G"),
    ],
)
def test_the_leader_goes_at_the_deadline_and_a_tie_to_whoever_got_there_first(votes, dead):
    table = Table()
    table.votes(votes)
    assert f"{dead or 'nobody'} goes at the deadline" in str(table.card().lines[-1])
    table.deadline()
    assert (table.phase, table.dead) == ("Night 1", dead)


def test_with_deadline_majority_the_leader_stays():
    table = Table(deadline="majority")
    table.votes("AG BG CG")
    table.deadline()
    assert table.dead == ""


def test_the_count_lists_each_wagon_in_order_and_each_players_history():
    table = Table(players=6)
    table.votes("AF BE CF DE AE B- BF")
    assert list(map(str, table.card().lines)) == [
        "E ▰▰▱▱ 2/4 · D, A",
        "F ▰▰▱▱ 2/4 · C, B",
        "Not voting (2) E, F",
        "With 6 alive, 4 votes end the day, or 3 for nobody. As it stands, E goes at the deadline.",
    ]
    assert str(table.card().history[1]) == "B Day 1: E → no vote → F"
    assert table.waiting() == ["E", "F"]


def test_a_removal_lapses_votes_and_never_hammers():
    table = Table(players=8)
    table.votes("AH BH CH DH GA EG")
    table.remove("G")
    assert "G is removed from the game. 🏠 They were a Townie (Town)." in table.log()
    assert (table.phase, table.waiting()) == ("Day 1", ["E", "F", "H"])
    table.votes("FA")
    assert table.phase == "Day 1"
    table.votes("EH")
    assert (table.phase, table.dead) == ("Night 1", "GH")
    with pytest.raises(Refusal, match="already dead"):
        table.remove("G")


def test_the_dead_neither_vote_nor_are_voted_for():
    table = Table()
    table.eliminate("G")
    table.night()
    for votes, reason in (("GA", "You are dead"), ("AG", "G is dead"), ("A-", "no vote to take back")):
        with pytest.raises(Refusal, match=reason):
            table.votes(votes)


def test_no_move_can_be_undone():
    table = Table("Goon + Cop")
    for line in ("A vote B", "A unvote", "A team hi", "", "A kill C", "B act A", "C ready"):
        assert table.do(*line.split(" ", 1)).chance.draws if line else table.deadline()


@pytest.mark.parametrize(
    ("flip", "shown"),
    [("role", "They were a 1-shot Cop (Town)."), ("side", "Their side: Town."), ("none", "stays secret.")],
)
def test_a_flip_shows_as_much_as_the_option_says(flip, shown):
    logs = []
    for roles in ("Goon + 1-shot Cop", "Goon + Doctor", "Goon x2"):
        table = Table(roles, flip=flip)
        table.eliminate("B")
        logs.append(table.log())
    assert shown in logs[0]
    assert (logs[0] == logs[1], logs[0] == logs[2]) == (flip != "role", flip == "none")
