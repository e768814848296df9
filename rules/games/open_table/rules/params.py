"""The `who` option, which names sheets."""

from collections.abc import Callable, Iterable

from rules.games.open_table.rules import people
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, closest

Choose = Callable[[TabletopGame, SeatId], list[Character]]


def who_param(about: str, choose: Choose, *, required: bool = False, many: bool = True) -> Param:
    def legal(g: TabletopGame, seat: SeatId, args: Args) -> Iterable[Option]:
        return people.options(choose(g, seat), seat, groups=many)

    kind, parse = Kind.MANY if many else Kind.CHOICE, _refuse_anothers if choose is people.editable else None
    return Param("who", about, legal, kind=kind, required=required, free_form=True, parse=parse)


def _refuse_anothers(g: TabletopGame, seat: SeatId, args: Args, name: str) -> None:
    if g.is_gm(seat) or closest(name, list(people.options(people.editable(g, seat), seat)))[1]:
        return
    if closest(name, list(people.options(people.cast(g, seat), seat)))[1]:
        raise Refusal(
            "Only a GM changes a sheet that is not their own. /roll the damage, and the GM applies it."
        )
