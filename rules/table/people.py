"""Who is at the table, who may see what, and how a `who` option names them."""

from collections.abc import Callable, Iterable, Sequence

from rules.engine import GM, Args, Kind, Option, Param, SeatId
from rules.table import fields, typed
from rules.table.state import Character, Field, OpenGame

Choose = Callable[[OpenGame, SeatId], list[Character]]
OUT_OF_PLAY = ("dead", "out")
_GROUPS = {"Players": ("all players", "party", "pcs"), "NPCs": ("all npcs",), "Everyone": ("all",)}


def knows(viewer: SeatId | None, sheet: Character) -> bool:
    return viewer in (GM, sheet.keeper)


def readable(viewer: SeatId | None, sheet: Character) -> list[Field]:
    return [field for field in sheet.fields if knows(viewer, sheet) or field.visibility == "public"]


def in_play(sheet: Character) -> bool:
    return not sheet.hidden and all(each.name.casefold() not in OUT_OF_PLAY for each in sheet.conditions)


def players(g: OpenGame, seat: SeatId = GM) -> list[Character]:
    return [sheet for sheet in g.state.sheets if sheet.is_player]


def npcs(g: OpenGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in g.state.sheets if sheet.is_npc and (knows(seat, sheet) or not sheet.hidden)]


def cast(g: OpenGame, seat: SeatId) -> list[Character]:
    return players(g) + npcs(g, seat)


def editable(g: OpenGame, seat: SeatId) -> list[Character]:
    own = g.state.sheet(seat)
    return [own, *(sheet for sheet in cast(g, seat) if sheet is not own)] if g.is_gm(seat) else [own]


def runner(g: OpenGame, sheet: Character) -> SeatId:
    """Who takes this sheet's turns. A GM may add NPCs in the lobby, and take a seat afterwards."""
    return min(g.gm_seats, default=GM) if sheet.keeper == GM and not g.has_gm else sheet.keeper


def targets(sheets: Sequence[Character], *, groups: bool = True) -> dict[str, list[Character]]:
    """Each sheet by name, then each set of copies, then the players, the NPCs and everyone."""
    named: list[tuple[str, list[Character]]] = [(sheet.name, [sheet]) for sheet in sheets]
    if not groups:
        return typed.by_name(named)
    copies: dict[str, list[Character]] = {}
    for sheet in sheets:
        copies.setdefault(sheet.group or sheet.id, []).append(sheet)
    named += [(group[0].kind or group[0].name, group) for group in copies.values() if len(group) > 1]
    seated, others = (
        [sheet for sheet in sheets if sheet.is_player],
        [sheet for sheet in sheets if sheet.is_npc],
    )
    if len(sheets) > 1:
        named += [pair for pair in zip(_GROUPS, (seated, others, seated + others), strict=True) if pair[1]]
    return typed.by_name(named)


def options(sheets: Sequence[Character], seat: SeatId, *, groups: bool = True) -> Iterable[Option]:
    for name, meant in targets(sheets, groups=groups).items():
        if name in _GROUPS or len(meant) > 1:
            yield Option(name, note=f"All {len(meant)}", aliases=_GROUPS.get(name, ()))
            continue
        full_name = fields.named(readable(None, meant[0]), "Name")
        aliases = ["me"] * (meant[0].id == seat) + ([str(fields.value_of(full_name))] if full_name else [])
        yield Option(name, note="Hidden" * meant[0].hidden, aliases=aliases)


def who_param(about: str, choose: Choose, *, required: bool = False, many: bool = True) -> Param:
    def legal(g: OpenGame, seat: SeatId, args: Args) -> Iterable[Option]:
        return options(choose(g, seat), seat, groups=many)

    return Param(
        "who", about, legal, kind=Kind.MANY if many else Kind.CHOICE, required=required, made_up=True
    )


def picked(sheets: Sequence[Character], who: Sequence[str]) -> list[Character]:
    named = targets(sheets)
    return list({sheet.id: sheet for name in who for sheet in named[name]}.values())


def picked_or_in_play(sheets: Sequence[Character], who: Sequence[str]) -> list[Character]:
    return picked(sheets, who) or [sheet for sheet in sheets if in_play(sheet)]


def own_unless(g: OpenGame, seat: SeatId, who: Sequence[str]) -> list[Character]:
    return picked(editable(g, seat), who) or [g.state.sheet(seat)]


def nobody_plays(g: OpenGame, seat: SeatId) -> str | None:
    return None if any(map(in_play, players(g))) else "No player is in play. /game join takes a seat."
