"""Optional parameters for the choices that monsters leave to the active player."""

from collections.abc import Callable, Iterable, Sequence

from rules.games.scoobies.rules.enemies.hooks import Occasion, behaviour
from rules.games.scoobies.rules.town import choices
from rules.games.scoobies.settings import PLACES, SCOOBY_NAMES, place_named
from rules.games.scoobies.state import Monster, TownGame
from rules.kit import Args, Kind, Option, Options, Param, SeatId


def victims_param(worth_asking: Options | Sequence[Option]) -> Param:
    """The panel offers only what is worth a tap, but any place may be typed."""
    return Param(
        "victims",
        "Places for evil to pick where you may choose (default: the fullest, or the first)",
        worth_asking,
        kind=Kind.MANY,
        required=False,
        names=PLACES,
        parse=lambda g, seat, args, typed: place_named(typed),
    )


def decoy_param(hunters: Callable[[TownGame, Args], Iterable[tuple[Monster, Occasion]]]) -> Param:
    """Offered only while one of the `hunters` could equally pick either of two scoobies."""

    def options(g: TownGame, seat: SeatId, args: Args) -> list[Option]:
        found: dict[str, Option] = {}
        for monster, occasion in hunters(g, args):
            tied = behaviour(monster.kind).prey(g, monster, occasion)
            for scooby in tied if len(tied) > 1 else ():
                note = f"picked by {monster.kind} · health {scooby.health}"
                usual = scooby is choices.chosen_scooby(g, tied)
                found.setdefault(scooby.name, Option(scooby.name, note=note, default=usual))
        return list(found.values())

    help_line = "Whom a monster picks in a tie (default: the healthiest)"
    return Param("decoy", help_line, options, required=False, names=SCOOBY_NAMES)
