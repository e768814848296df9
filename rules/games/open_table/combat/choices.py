"""Who would use an action, and what each sheet can use now. Only what the seat knows goes into it."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.combat import reactions
from rules.games.open_table.combat.resolving import plans, turn
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Refusal, SeatId, quote

NEAREST = 2  # The circles that need no `who`, whoever else has the same action.


def circles(g: TabletopGame, seat: SeatId) -> Iterator[list[Character]]:
    """Where an action with no `who` is looked for: the NPCs that are up, one's own sheet, then each set of NPCs."""
    own = [
        sheet
        for sheet in people.playable(g, seat)
        if people.controller(g, sheet) == seat and not sheet.hidden
    ]
    npcs = [sheet for sheet in own if sheet.is_npc]
    due = [sheet.id for sheet in turns.npcs_due(g)] if g.is_gm(seat) and npcs else []
    yield [sheet for sheet in npcs if sheet.id in due]
    yield [sheet for sheet in own if sheet.id == seat]
    groups: dict[str, list[Character]] = {}
    for sheet in npcs:
        groups.setdefault(sheet.group or sheet.id, []).append(sheet)
    yield from groups.values()


def having(g: TabletopGame, seat: SeatId, sheets: Sequence[Character], name: str) -> list[Character]:
    return [sheet for sheet in sheets if lines.named(lines.of(g, seat, sheet), name)]


def users(g: TabletopGame, seat: SeatId, name: str, who: Sequence[str]) -> list[Character]:
    if who:
        named = people.picked(people.playable(g, seat), who)
        if found := having(g, seat, named, name):
            return found
        raise Refusal(f"{quote(name)} is no action of {people.names(named)}. /sheet shows what a sheet has.")
    for sheet, reaction in reactions.open_to(g, seat):
        if reaction.casefold() == name.casefold():
            return [sheet]
    others = []
    for at, circle in enumerate(circles(g, seat)):
        if (found := having(g, seat, circle, name)) and at < NEAREST:
            return found
        others += [found] if found and not all(plans.why_unable(g, sheet) for sheet in found) else []
    if len(others) == 1:
        return others[0]
    others = others or [[sheet] for sheet in having(g, seat, people.playable(g, seat), name)]
    if not others:
        raise Refusal(f"No sheet that you play has {quote(name)}. /rules attacking shows how to write it.")
    whose = facts.few([facts.face(group[0]) for group in others])
    raise Refusal(f"Say who uses {quote(name)}, with the option who. It is an action of {whose}.")


def why_not(
    g: TabletopGame,
    seat: SeatId,
    sheet: Character,
    held: dict[str, Line],
    line: Line,
    level: int = 0,
    extra: str = "",
) -> str | None:
    try:
        if lines.answers_a_hit(g, line.action):
            reactions.check(g, seat, sheet, line, level)
            return None
        if reason := plans.why_unable(g, sheet):
            return reason
        turn.check_size([plans.make(g, seat, sheet, held, line, level=level, extra=extra)], 1)
    except Refusal as refusal:
        return str(refusal)
    return None


def usable(g: TabletopGame, seat: SeatId, sheet: Character) -> dict[str, Line]:
    """By name, the actions that the sheet can use and pay for now."""
    held = lines.of(g, seat, sheet)
    return {line.name: line for line in held.values() if not why_not(g, seat, sheet, held, line)}
