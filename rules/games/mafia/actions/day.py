"""Voting."""

from rules.games.mafia.actions import guards, targets
from rules.games.mafia.keys import NOBODY, EventTopic
from rules.games.mafia.rules import phases, votes, wording
from rules.games.mafia.state import MafiaGame, MafiaMove
from rules.kit import Args, Option, Param, SeatId, action, meter, plural, text
from rules.kit.guards import only_if, requires


def _note(g: MafiaGame, target: str) -> str:
    count = votes.count(g.state, target)
    parts = [
        "Spare everyone today" if target == NOBODY else "",
        plural(count, "vote") if count else "",
        "🔨 yours would end the day" if votes.would_hammer(g.state, target) else "",
    ]
    return " · ".join(filter(None, parts))


def _candidates(g: MafiaGame, seat: SeatId, args: Args) -> list[Option]:
    """In seat order, so that the menu favours nobody."""
    current = votes.vote_of(g.state, seat)
    others = [each for each in g.state.living if each != seat]
    return targets.options(g, {each: _note(g, each) for each in (*others, NOBODY, seat) if each != current})


@action(
    "vote",
    "Vote to eliminate a player today, or nobody",
    Param(
        "target",
        "Who should go",
        _candidates,
        names=targets.everyone,
        parse=lambda g, seat, args, typed: targets.read(g, typed),
    ),
    blocked_reason=requires(guards.alive, guards.by_day),
    off_turn=True,
)
def vote(t: MafiaMove, seat: SeatId, target: str) -> None:
    guards.bar_undo(t)
    town, chosen = t.state, targets.meant(t, target)
    before, name = votes.vote_of(town, seat), wording.name(t, chosen)
    town.players[seat].reconsidered |= not votes.not_voting(town)
    if chosen == before:
        t.notice(seat, "You are already voting for {}, and keep your place on that wagon.", name)
        return
    votes.cast(t, seat, chosen)
    count, needed = votes.count(town, chosen), votes.needed(town, chosen)
    change = text(" (was {})", wording.name(t, before)) if before else ""
    facts = {"who": t.seat(seat), "target": name, "change": change, "meter": meter(count, needed)}
    t.log(
        "**Vote** {} votes for **{}**{}: {} of {}.",
        t.seat(seat),
        name,
        change,
        count,
        needed,
        topic=EventTopic.VOTE,
        subject=seat,
        beat="nobody" if chosen == NOBODY else "self" if chosen == seat else t.option("theme"),
        facts=facts,
    )
    t.end_turn(seat)
    if count >= needed:
        final = phases.final_count(t)
        t.log(
            "**Hammer** Day {} ends. Final count: {}.",
            t.round,
            final,
            topic=EventTopic.HAMMER,
            subject=seat,
            facts={"who": t.seat(seat), "count": final},
        )
        phases.end_day(t, chosen)


@action(
    "unvote",
    "Take your vote back",
    blocked_reason=requires(
        guards.alive,
        guards.by_day,
        only_if(lambda g, seat: votes.vote_of(g.state, seat), "You have no vote to take back."),
    ),
    off_turn=True,
)
def unvote(t: MafiaMove, seat: SeatId) -> None:
    guards.bar_undo(t)
    name = wording.name(t, votes.vote_of(t.state, seat))
    votes.cast(t, seat, "")
    t.log(
        "**Unvote** {} no longer votes for {}.",
        t.seat(seat),
        name,
        topic=EventTopic.UNVOTE,
        subject=seat,
        facts={"who": t.seat(seat), "target": name},
    )
    t.end_turn(seat)
