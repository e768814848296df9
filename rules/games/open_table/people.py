"""Who is at the table, who may see what, and how a `who` option names them."""

import re
from collections.abc import Callable, Iterable, Sequence

from rules.games.open_table import fields, typed
from rules.games.open_table.state import Character, Field, OpenGame
from rules.kit import GM, Args, Kind, Option, Param, Refusal, SeatId, closest

Choose = Callable[[OpenGame, SeatId], list[Character]]
OUT_OF_PLAY = ("dead", "out")
_GROUPS = {"Players": ("all players", "party", "pcs"), "NPCs": ("all npcs",), "Everyone": ("all",)}


def knows(viewer: SeatId | None, sheet: Character) -> bool:
    return viewer in (GM, sheet.keeper)


def readable(viewer: SeatId | None, sheet: Character) -> list[Field]:
    return [field for field in sheet.fields if knows(viewer, sheet) or field.visibility == "public"]


def in_play(sheet: Character) -> bool:
    return not sheet.hidden and all(each.name.casefold() not in OUT_OF_PLAY for each in sheet.conditions)


def is_nameless(sheet: Character) -> bool:
    return sheet.is_player and bool(re.fullmatch(r"Player [0-9]+", sheet.name))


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


def _on_stage(sheets: Sequence[Character]) -> list[Character]:
    return [sheet for sheet in sheets if not sheet.hidden] or list(sheets)


def targets(sheets: Sequence[Character], *, groups: bool = True) -> dict[str, list[Character]]:
    """Each sheet by name, then each set of copies, then the players, the NPCs and everyone.

    A group leaves out hidden NPCs unless it has no others, so that "everyone" gives no ambush away.
    """
    named: list[tuple[str, list[Character]]] = [(sheet.name, [sheet]) for sheet in sheets]
    if not groups:
        return typed.by_name(named)
    copies: dict[str, list[Character]] = {}
    for sheet in sheets:
        copies.setdefault(sheet.group or sheet.id, []).append(sheet)
    for group in map(_on_stage, copies.values()):
        named += [(group[0].kind or group[0].name, group)] if len(group) > 1 else []
    everyone = _on_stage(sheets)
    seated, others = [s for s in everyone if s.is_player], [s for s in everyone if s.is_npc]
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

    kind, parse = Kind.MANY if many else Kind.CHOICE, _refuse_anothers if choose is editable else None
    return Param("who", about, legal, kind=kind, required=required, free_form=True, parse=parse)


def _refuse_anothers(g: OpenGame, seat: SeatId, args: Args, name: str) -> None:
    if g.is_gm(seat) or closest(name, list(options(editable(g, seat), seat)))[1]:
        return
    if closest(name, list(options(cast(g, seat), seat)))[1]:
        raise Refusal(
            "Only a GM changes a sheet that is not their own. /roll the damage, and the GM applies it."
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
