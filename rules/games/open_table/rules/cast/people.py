"""Who is at the table, who may see what, and how a `who` option names them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.games.open_table.rules import parsing
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, Field, TabletopGame
from rules.kit import GM, Option, SeatId, Text, series

_OUT_OF_PLAY = ("dead", "out")
_GROUPS = {"Players": ("all players", "party", "pcs"), "NPCs": ("all npcs",), "Everyone": ("all",)}


def knows(viewer: SeatId | None, sheet: Character) -> bool:
    return viewer in (GM, sheet.keeper)


def readable(viewer: SeatId | None, sheet: Character) -> list[Field]:
    return [field for field in sheet.fields if knows(viewer, sheet) or field.visibility == "public"]


@lru_cache(maxsize=1024)
def out_of_play(condition: str) -> str:
    """`dead` for "Dead" or "💀 **Dead**". Empty for a condition that leaves a sheet in play."""
    word = " ".join(re.findall(r"[^\W_]+", re.sub(r"<a?:\w+:[0-9]+>|:\w+:", "", condition))).casefold()
    return word if word in _OUT_OF_PLAY and "?" not in condition else ""


def in_play(sheet: Character) -> bool:
    return not sheet.hidden and not any(out_of_play(each.name) for each in sheet.conditions)


def is_nameless(sheet: Character) -> bool:
    return sheet.is_player and bool(re.fullmatch(r"Player [0-9]+", sheet.name))


def present(g: TabletopGame) -> list[Character]:
    """Every sheet in this scene, hidden or not."""
    room = g.room
    return [sheet for sheet in g.state.sheets if sheet.scene == room] if g.state.scenes else g.state.sheets


def party(g: TabletopGame) -> list[Character]:
    """The players of every scene."""
    return [sheet for sheet in g.state.sheets if sheet.is_player]


def players(g: TabletopGame, seat: SeatId = GM) -> list[Character]:
    return [sheet for sheet in present(g) if sheet.is_player]


def npcs(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in present(g) if sheet.is_npc and (knows(seat, sheet) or not sheet.hidden)]


def cast(g: TabletopGame, seat: SeatId) -> list[Character]:
    return players(g) + npcs(g, seat)


def in_sight(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in cast(g, seat) if not sheet.hidden]


def editable(g: TabletopGame, seat: SeatId) -> list[Character]:
    own = g.state.sheet(seat)
    if g.is_gm(seat):
        return [own, *(sheet for sheet in cast(g, seat) if sheet is not own)]
    return [own, *(sheet for sheet in npcs(g, seat) if sheet.keeper == seat)]


def playable(g: TabletopGame, seat: SeatId) -> list[Character]:
    """Those that this seat may move and act with. The GM's own sheet is only for notes."""
    return [sheet for sheet in editable(g, seat) if sheet.id != GM]


def is_companion(g: TabletopGame, sheet: Character) -> bool:
    """An NPC that a player keeps. A seated GM keeps the foes too, so only their allies count."""
    return sheet.is_npc and sheet.keeper != GM and (sheet.ally or not g.is_gm(sheet.keeper))


def controller(g: TabletopGame, sheet: Character) -> SeatId:
    """Who takes this sheet's turns. A GM may add NPCs in the lobby, and take a seat afterwards."""
    keeper = GM if is_away_from_owner(g, sheet) else sheet.keeper
    return min(g.gm_seats, default=GM) if keeper == GM and not g.has_gm else keeper


def is_away_from_owner(g: TabletopGame, sheet: Character) -> bool:
    """A player acts in one scene only, so cannot play a companion in another."""
    if not g.state.scenes or not sheet.is_npc or g.is_gm(sheet.keeper):
        return False
    return g.state.sheet(sheet.keeper).scene != sheet.scene


def names(sheets: Iterable[Character]) -> Text:
    return series(sheet.name for sheet in sheets)


def subject(sheets: Sequence[Character]) -> str:
    """The subject of an event about these sheets. Several have none."""
    return sheets[0].id if len(sheets) == 1 else ""


def _shown_or_all(sheets: Sequence[Character]) -> list[Character]:
    return [sheet for sheet in sheets if not sheet.hidden] or list(sheets)


def targets(sheets: Sequence[Character], *, groups: bool = True) -> dict[str, list[Character]]:
    """Each sheet by name, then each set of copies, then the players, the NPCs and everyone.

    A group leaves out hidden NPCs unless it has no others, so that "everyone" gives no ambush away.
    """
    named: list[tuple[str, list[Character]]] = [(sheet.name, [sheet]) for sheet in sheets]
    if not groups:
        return parsing.by_name(named)
    copies: dict[str, list[Character]] = {}
    for sheet in sheets:
        copies.setdefault(sheet.group or sheet.id, []).append(sheet)
    for group in map(_shown_or_all, copies.values()):
        named += [(group[0].kind or group[0].name, group)] if len(group) > 1 else []
    everyone = _shown_or_all(sheets)
    seated, others = [s for s in everyone if s.is_player], [s for s in everyone if s.is_npc]
    if len(sheets) > 1:
        named += [pair for pair in zip(_GROUPS, (seated, others, seated + others), strict=True) if pair[1]]
    return parsing.by_name(named)


def options(sheets: Sequence[Character], seat: SeatId, *, groups: bool = True) -> Iterable[Option]:
    for name, meant in targets(sheets, groups=groups).items():
        if name in _GROUPS or len(meant) > 1:
            yield Option(name, note=f"All {len(meant)}", aliases=_GROUPS.get(name, ()))
            continue
        full_name = fields.named(readable(None, meant[0]), "Name")
        aliases = ["me"] if meant[0].id == seat else []
        if full_name:
            aliases.append(str(fields.value_of(full_name)))
        yield Option(name, note="Hidden" if meant[0].hidden else "", aliases=aliases)


def picked(sheets: Sequence[Character], who: Sequence[str]) -> list[Character]:
    named = targets(sheets)
    return list({sheet.id: sheet for name in who for sheet in named[name]}.values())


def picked_or_in_play(sheets: Sequence[Character], who: Sequence[str]) -> list[Character]:
    return picked(sheets, who) or [sheet for sheet in sheets if in_play(sheet)]


def own_unless(g: TabletopGame, seat: SeatId, who: Sequence[str]) -> list[Character]:
    return picked(editable(g, seat), who) or [g.state.sheet(seat)]
