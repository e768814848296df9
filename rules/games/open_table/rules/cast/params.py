"""The `who` option, which names sheets."""

from collections.abc import Callable, Iterable

from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, closest

Choose = Callable[[TabletopGame, SeatId], list[Character]]


def who_param(about: str, choose: Choose, *, required: bool = False, many: bool = True) -> Param:
    def legal(g: TabletopGame, seat: SeatId, args: Args) -> Iterable[Option]:
        return people.options(choose(g, seat), seat, groups=many)

    def parse(g: TabletopGame, seat: SeatId, args: Args, name: str) -> None:
        if g.state.scenes and name.casefold() not in (each.name.casefold() for each in legal(g, seat, args)):
            refuse_absent(g, seat, name)
        if choose is people.editable:
            _refuse_anothers(g, seat, args, name)

    kind = Kind.MANY if many else Kind.CHOICE
    return Param("who", about, legal, kind=kind, required=required, free_form=True, parse=parse)


def refuse_absent(g: TabletopGame, seat: SeatId, name: str) -> None:
    """If this is the name of someone in another scene. A player is told only of other players."""
    wanted = name.strip().casefold()
    if not g.state.scenes or any(sheet.name.casefold() == wanted for sheet in people.cast(g, seat)):
        return
    for sheet in g.state.sheets:
        is_known = sheet.is_player or (g.is_gm(seat) and (people.knows(seat, sheet) or not sheet.hidden))
        if is_known and sheet.scene != g.room and sheet.name.casefold() == wanted:
            way_out = " Give the command in its thread, pick it with /gm scene, or use /table scene move."
            raise Refusal(f"{sheet.name} is in another scene.{way_out if g.is_gm(seat) else ''}")


def _refuse_anothers(g: TabletopGame, seat: SeatId, args: Args, name: str) -> None:
    if g.is_gm(seat) or closest(name, list(people.options(people.editable(g, seat), seat)))[1]:
        return
    if closest(name, list(people.options(people.cast(g, seat), seat)))[1]:
        raise Refusal(
            "Only a GM changes a sheet that is not their own. /table use applies an attack from your sheet."
        )
