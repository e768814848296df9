"""Dusk and dawn."""

from rules.games.mafia.keys import NOBODY, EventTopic, Fate
from rules.games.mafia.rules import deaths, ending, resolution, votes, wording
from rules.games.mafia.rules.abilities import investigates
from rules.games.mafia.state import MafiaGame, MafiaMove
from rules.kit import SeatId, Text, join, text


def everyone_is_ready(g: MafiaGame) -> bool:
    return g.state.night and all(g.state.players[seat].ready for seat in g.state.living)


def final_count(g: MafiaGame) -> Text:
    wagons = [
        text("{} {} ({})", wording.name(g, target), len(voters), join(map(g.seat, voters)))
        for target, voters in ((each, g.state.wagons[each].voters) for each in votes.ranked(g.state))
    ]
    return join(wagons, " · ") if wagons else text("no votes")


def end_phase(t: MafiaMove) -> None:
    """As the deadline does."""
    if t.state.night:
        _dawn(t)
        return
    count, order = final_count(t), votes.ranked(t.state)
    doomed = votes.doomed(t)
    is_tie = doomed and order[1:] and votes.count(t.state, order[1]) == votes.count(t.state, doomed)
    tie = text(" The tie goes against {}, who got there first.", t.seat(doomed)) if doomed and is_tie else ""
    t.heading(
        "Day {} ends. Final count: {}.{}",
        t.round,
        count,
        tie,
        topic=EventTopic.DEADLINE,
        beat=t.option("theme"),
        facts={"day": t.round, "count": count, "tie": tie, "face": "Deadline"},
    )
    end_day(t, doomed or NOBODY)


def end_day(t: MafiaMove, target: SeatId) -> None:
    t.state.wagons = {}
    for player in t.state.players.values():
        player.reconsidered = False
    if target == NOBODY:
        t.log("Nobody is voted out.", topic=EventTopic.SPARED, beat=t.option("theme"), facts={})
    else:
        deaths.die(t, target, Fate.ELIMINATED)
    t.post()
    ending.finish_if_over(t)
    t.state.night = True
    t.heading(
        "Night {} falls",
        t.round,
        topic=EventTopic.DUSK,
        beat=t.option("theme"),
        facts={"night": t.round, "face": "Night"},
    )


def _dawn(t: MafiaMove) -> None:
    deeds, dying = resolution.resolve(t)
    t.state.deeds += deeds
    theme, day = t.option("theme"), t.round + 1
    t.heading("Day {} dawns", day, topic=EventTopic.DAWN, beat=theme, facts={"day": day})
    for seat in dying:
        deaths.die(t, seat, Fate.KILLED)
    if not dying:
        t.log("Nobody died in the night.", topic=EventTopic.QUIET_NIGHT, beat=theme, facts={})
    for deed in filter(investigates, deeds):
        t.tell(deed.actor, "{}", wording.finding(t, deed), topic=EventTopic.FINDING)
    t.post()
    ending.finish_if_over(t)
    t.state.night = False
    t.next_round()
