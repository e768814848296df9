"""What comes of a night, by the rulings, in every order of sending.

The roles go to A, B, C and so on, and the rest of the nine are Townies. `A>B` is A's ability used on B, and
`A!B` the Mafia's kill, made by A. Then come the dead, and all that anyone is told.
"""

from itertools import permutations

import pytest

from rules.engine import GM, MoveContext, codec, order, runner
from rules.engine.chance import Chance
from tests.rules.games.mafia.table import Table

NO_RESULT = "no result"
# ruff: noqa: E501
# fmt: off
NIGHTS = {
    # Kills and protection
    "no order is no kill": ("Goon", "", "", {}),
    "the Mafia kill": ("Goon", "A!I", "I", {}),
    "the Mafia may kill their own": ("Goon x2", "A!B", "B", {}),
    "a Doctor stops a kill": ("Goon + Doctor", "A!I B>I", "", {}),
    "a Doctor elsewhere does not": ("Goon + Doctor", "A!I B>H", "I", {}),
    "a Doctor stops one kill of two": ("Goon + Doctor + Vigilante", "A!I B>I C>I", "I", {}),
    "two Doctors stop two": ("Goon + Doctor x2 + Vigilante", "A!I B>I C>I D>I", "", {}),
    "a dying Doctor still protects": ("Goon + Doctor + Vigilante", "A!B B>I C>I", "B", {}),
    "Doctors may guard each other": ("Goon + Doctor x2 + Vigilante", "A!B B>C C>B D>C", "", {}),
    "a Doctor may save a Mafioso": ("Goon + Doctor + Vigilante", "B>A C>A", "", {}),
    "killers kill each other": ("Goon x2 + Vigilante", "A!C C>A", "AC", {}),
    "the dead are named in seat order": ("Goon + Vigilante + Serial Killer", "A!I B>H C>G", "GHI", {}),
    "two kills on one player are one death": ("Goon + Serial Killer", "A!I B>I", "I", {}),
    "a Serial Killer has no armour": ("Goon + Serial Killer", "A!B B>I", "BI", {}),
    "nor has a Godfather": ("Godfather + Goon + Vigilante", "C>A", "A", {}),
    "Bulletproof survives a kill": ("Goon + Bulletproof", "A!B", "", {}),
    "Bulletproof does not survive two": ("Goon + Bulletproof + Vigilante", "A!B C>B", "B", {}),
    "with a Doctor they do": ("Goon + Bulletproof + Vigilante + Doctor", "A!B C>B D>B", "", {}),
    # Blocks
    "jail stops every kill": ("Goon + Jailkeeper + Vigilante + Serial Killer", "A!I B>I C>I D>I", "", {}),
    "a jailed killer kills nobody": ("Goon + Jailkeeper", "A!I B>A", "", {}),
    "jailing the other Mafioso is no help": ("Goon x2 + Jailkeeper", "A!I C>B", "I", {}),
    "a dying Jailkeeper still jails": ("Goon + Jailkeeper + Vigilante", "A!B B>C C>I", "B", {}),
    "a jailed Doctor protects nobody": ("Goon + Jailkeeper + Doctor", "A!I B>C C>I", "I", {}),
    "a Roleblocker may block and kill": ("Roleblocker + Doctor", "A>B A!I B>I", "I", {}),
    "a block is no protection": ("Roleblocker + Vigilante", "A>I B>I", "I", {}),
    "a blocked Vigilante": ("Roleblocker + Vigilante", "A>B B>I", "", {}),
    "a blocked Serial Killer": ("Roleblocker + Serial Killer", "A>B B>A", "", {}),
    "a block does not pierce Bulletproof": ("Roleblocker + Bulletproof", "A>B A!B", "", {}),
    "a blocked Jailkeeper protects nobody": ("Roleblocker + Jailkeeper", "A>B A!I B>I", "I", {}),
    "nor blocks": ("Roleblocker + Jailkeeper + Cop", "A>B B>C C>A", "", {"C": "A reads as Mafia"}),
    "a jailed Roleblocker blocks nobody": ("Roleblocker + Jailkeeper + Cop", "A>C B>A C>A", "", {"C": "A reads as Mafia"}),
    "a chain of three blocks": ("Roleblocker + Jailkeeper x2 + Cop", "B>A A>C C>D D>A", "", {"D": NO_RESULT}),
    "in a loop the Roleblocker goes first": ("Roleblocker + Jailkeeper", "A>B B>A A!I", "I", {}),
    "and so is not kept safe": ("Roleblocker + Jailkeeper + Vigilante + Goon", "A>B B>A C>A", "A", {}),
    "Jailkeepers in a loop both succeed": ("Goon + Jailkeeper x2 + Vigilante", "B>C C>B A!B D>C", "", {}),
    "so do Roleblockers": ("Roleblocker x2", "A>B B>A A!I", "", {}),
    "a loop that is broken from outside": ("Roleblocker + Jailkeeper x2", "A>B B>A C>A A!I", "", {}),
    "a loop of three": ("Roleblocker + Jailkeeper x2 + Vigilante", "A>B B>C C>A D>A", "", {}),
    # Investigations
    "a Cop finds a Goon": ("Goon + Cop", "B>A", "", {"B": "A reads as Mafia"}),
    "a Cop clears a Townie": ("Goon + Cop", "B>I", "", {"B": "I reads as Town"}),
    "a Godfather reads as Town": ("Godfather + Cop", "B>A", "", {"B": "A reads as Town"}),
    "a Miller reads as Mafia": ("Goon + Cop + Miller", "B>C", "", {"B": "C reads as Mafia"}),
    "third parties read as Town": ("Serial Killer + Jester + Cop x2", "C>A D>B", "", {"C": "A reads as Town", "D": "B reads as Town"}),
    "a dying Cop still learns": ("Goon + Cop", "A!B B>A", "B", {"B": "A reads as Mafia"}),
    "the dying can be investigated": ("Goon + Cop", "A!I B>I", "I", {"B": "I reads as Town"}),
    "so can the jailed": ("Goon + Cop + Jailkeeper", "B>A C>A", "", {"B": "A reads as Mafia"}),
    "a blocked Cop": ("Roleblocker + Cop", "A>B B>A", "", {"B": NO_RESULT}),
    "a jailed Cop is safe, and learns nothing": ("Goon + Cop + Jailkeeper", "A!B B>A C>B", "", {"B": NO_RESULT}),
    "a Rolecop learns a role": ("Rolecop + Doctor", "A>B", "", {"A": "B reads as Doctor"}),
    "Townies and Goons are Vanilla": ("Rolecop x2 + Goon", "A>I B>C", "", {"A": "I reads as Vanilla", "B": "C reads as Vanilla"}),
    "a Rolecop may study and kill": ("Rolecop + Miller", "A>B A!I", "I", {"A": "B reads as Miller"}),
    "a jailed Rolecop does neither": ("Rolecop + Jailkeeper", "A>B A!I B>A", "", {"A": NO_RESULT}),
    "a Tracker sees the kill": ("Goon + Tracker", "A!I B>A", "I", {"B": "A visited I"}),
    "but not by following the partner": ("Goon x2 + Tracker", "A!I C>B", "I", {"C": "B visited nobody"}),
    "a Tracker sees both visits": ("Roleblocker + Tracker", "A>I A!H B>A", "H", {"B": "A visited H and I"}),
    "a kill that is stopped is a visit": ("Goon + Tracker + Doctor", "A!I B>A C>I", "", {"B": "A visited I"}),
    "the blocked visit nobody": ("Goon + Tracker + Jailkeeper", "A!I B>A C>A", "", {"B": "A visited nobody"}),
    "Trackers see each other": ("Goon + Tracker x2", "B>C C>B", "", {"B": "C visited B", "C": "B visited C"}),
    "a blocked Tracker": ("Roleblocker + Tracker", "A>B B>A", "", {"B": NO_RESULT}),
    "a Watcher sees every visitor": ("Goon + Watcher + Doctor", "A!I B>I C>I", "", {"B": "I was visited by A and C"}),
    "a Watcher does not see themself": ("Goon + Watcher", "B>I", "", {"B": "I was visited by nobody else"}),
    "nor the blocked": ("Roleblocker + Watcher + Doctor", "A>C A!I B>I C>I", "I", {"B": "I was visited by A"}),
    "two visits are one visitor": ("Roleblocker + Watcher", "A>I A!I B>I", "I", {"B": "I was visited by A"}),
    "a blocked Watcher": ("Roleblocker + Watcher", "A>B A!I B>I", "I", {"B": NO_RESULT}),
    "a Watcher and a Tracker": ("Goon + Watcher + Tracker", "B>A C>B", "", {"B": "A was visited by nobody else", "C": "B visited A"}),
}
# fmt: on


def dawn_after(table, orders):
    g = table.game
    t = MoveContext(g.with_position(codec.copy(g.ruleset, g.position)), Chance(table.counters), GM)
    for who, how, target in orders:
        t.actor = table.seat(who)
        runner.run(t, runner.as_move(t, t.actor, [order("kill" if how == "!" else "act", target=target)]))
    assert not any(event.seen_by(None) for event in t.events)
    t.actor, t.events = GM, []
    runner.run(t, runner.EndPhase("Night 1"))
    return t


@pytest.mark.parametrize(("roles", "orders", "dead", "told"), NIGHTS.values(), ids=NIGHTS)
def test_a_night(roles, orders, dead, told):
    table = Table(roles, 9)
    table.deadline()
    first, *others = (dawn_after(table, sent) for sent in permutations(orders.split()))
    assert all((other.events, other.state) == (first.events, first.state) for other in others)

    def name(seat):
        return first.seat(seat).character

    assert "".join(map(name, first.state.dead)) == dead
    assert "".join(name(event.subject) for event in first.events if event.topic == "killed") == dead
    private = [e for e in first.events if e.audience and e.room != "dead"]
    assert sorted(name(*event.audience) for event in private) == sorted(told)
    for event in private:
        assert str(event.text).endswith(f" {told[name(*event.audience)]}.")
