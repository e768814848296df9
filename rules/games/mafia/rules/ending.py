"""Who has won."""

from collections.abc import Sequence

from rules.games.mafia.content import Role, role_of, theme_of
from rules.games.mafia.keys import Fate, Result, Side
from rules.games.mafia.state import MafiaGame, MafiaMove, phase_number
from rules.kit import SeatId, text

QUIET_PHASES = 6  # Three days and nights.
_SUMMARIES = {
    Result.TOWN: "Every killer is gone: {town} has won.",
    Result.MAFIA: "Half of the living are killers: {mafia} have won.",
    Result.SERIAL_KILLER: "Nobody is left to stop the {serial-killer}, who has won.",
    Result.DRAW: "Nobody is left alive. It is a draw.",
}
_GOALS = {
    "town": "You win with {town}, alive or dead, once no {killers} is left.",
    "mafia": "You win with {mafia}, alive or dead, once they are half of the living and no {serial-killer} is left.",
    "last-alive": "You win alone, once at most one other player is alive.",
    "eliminated": "You win by being voted out by day. The others then play on.",
}


def goal_of(role: Role) -> str:
    return _GOALS[role.side if role.wins == "with-side" else role.wins]


def result_for(living: Sequence[Role]) -> Result | None:
    if not living:
        return Result.DRAW
    if any(role.wins == "last-alive" for role in living):
        return Result.SERIAL_KILLER if len(living) <= 2 else None
    if not (mafia := sum(role.side is Side.MAFIA for role in living)):
        return Result.TOWN
    return Result.MAFIA if 2 * mafia >= len(living) else None


def has_won_early(g: MafiaGame, seat: SeatId) -> bool:
    return role_of(g, seat).wins == "eliminated" and g.state.players[seat].fate is Fate.ELIMINATED


def _winners(g: MafiaGame, result: Result) -> list[SeatId]:
    def wins(seat: SeatId) -> bool:
        role = role_of(g, seat)
        if role.wins == "last-alive":
            return result is Result.SERIAL_KILLER and g.state.players[seat].alive
        return has_won_early(g, seat) or role.side.value == result.value

    return list(filter(wins, g.state.players))


def quiet_phases(g: MafiaGame) -> int:
    """How many phases running have had no death, counting this one."""
    return phase_number(g) - max(player.died for player in g.state.players.values())


def finish_if_won(t: MafiaMove) -> None:
    if result := result_for([role_of(t, seat) for seat in t.state.living]):
        t.finish(result.value, text("**{}**", theme_of(t).say(_SUMMARIES[result])), _winners(t, result))


def finish_if_over(t: MafiaMove) -> None:
    """As a phase ends."""
    finish_if_won(t)
    if quiet_phases(t) >= QUIET_PHASES:
        summary = text("**Three days and nights have passed with no death. It is a draw.**")
        t.finish(Result.DRAW.value, summary, _winners(t, Result.DRAW))
