"""For a game whose options describe whoever is on turn, rather than the seat that asks."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.engine import Action, AnyGame, Args, Option, Param, SeatId

__all__ = ["options_on_turn"]


def options_on_turn(
    actions: Iterable[Action], is_active: Callable[[AnyGame, SeatId], bool] | None = None
) -> tuple[Action, ...]:
    """The same actions, but a seat that is not on turn is given no options. Off-turn actions keep theirs.

    A turn queued ahead is spelt out during someone else's. Its words are then checked against each
    parameter's `names` alone, and so learn nothing of the active player's cards.
    `is_active` stands in for the ruleset's `turn_of`.
    """

    def guarded(param: Param) -> Param:
        def options(g: AnyGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
            active = is_active(g, seat) if is_active else g.started and seat in g.ruleset.turn_of(g)
            return param.each_option(g, seat, args) if active else ()

        return replace(param, options=options) if param.options else param

    return tuple(
        action if action.off_turn else replace(action, params=tuple(map(guarded, action.params)))
        for action in actions
    )
