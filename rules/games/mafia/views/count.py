"""The vote count, and how each player has voted."""

from rules.games.mafia.keys import NOBODY
from rules.games.mafia.rules import votes, wording
from rules.games.mafia.state import MafiaGame
from rules.kit import Piece, SeatId, Text, join, meter, text


def wagons(g: MafiaGame) -> list[Text]:
    town = g.state
    return [
        text(
            "**{}** {} · {}",
            wording.name(g, target),
            meter(votes.count(town, target), votes.needed(town, target)),
            join(map(g.seat, town.wagons[target].voters)),
        )
        for target in votes.ranked(town)
    ]


def to_end_the_day(g: MafiaGame) -> Text:
    town = g.state
    needed, to_spare = votes.needed(town), votes.needed(town, NOBODY)
    spare = f", or {to_spare} for nobody" if to_spare != needed else ""
    return text("With {} alive, **{} votes** end the day{}.", len(town.living), needed, spare)


def at_the_deadline(g: MafiaGame) -> Text:
    return text("As it stands, **{}** goes at the deadline.", wording.name(g, votes.doomed(g) or NOBODY))


def lines(g: MafiaGame) -> list[Text]:
    idle = votes.not_voting(g.state)
    return [
        *(wagons(g) or [text("No votes yet.")]),
        *([text("**Not voting** ({}) {}", len(idle), join(map(g.seat, idle)))] if idle else []),
        text("{} {}", to_end_the_day(g), at_the_deadline(g)),
    ]


def history_of(g: MafiaGame, seat: SeatId) -> Text:
    def one_day(cast: list[str]) -> Text:
        steps: list[Piece] = ["…"] if len(cast) == votes.MOST_KEPT else []
        return join([*steps, *(wording.name(g, vote) if vote else "no vote" for vote in cast)], " → ")

    days = enumerate(g.state.players[seat].votes, 1)
    told = [text("Day {}: {}", day, one_day(cast)) for day, cast in days if cast]
    return join(told, " · ") if told else text("No votes yet")


def history(g: MafiaGame) -> list[Text]:
    return [
        text(
            "**{}**{} {}", g.seat(seat), "" if g.state.players[seat].alive else " (dead)", history_of(g, seat)
        )
        for seat in (*g.state.living, *g.state.dead)
    ]
