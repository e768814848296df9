"""`/recap`: what happened, what it changed for me, and what I owe."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from markupsafe import Markup

from bot.commands.framework.context import Context
from bot.commands.framework.model import PUBLIC, Opt, Reply, command
from bot.commands.panel import screens
from bot.commands.player.lookups import viewer
from bot.documents.tokens import command_button
from bot.referee import posting
from bot.render import pages
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import Option, Refusal, SeatId, series, text
from rules.engine.names import quote, suggest

MOST_ENTRIES = 400
Change = tuple[str, Markup, bool]  # A sheet, one of its lines, and whether that line is the new one.


async def _complete_since(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    latest = (await ctx.look()).current.round
    return suggest(typed, [Option(f"round {number}") for number in range(latest, max(latest - 100, 0), -1)])


def _read_since(game: LoadedGame, typed: str) -> tuple[int, int]:
    """The first move and the first round to show."""
    found = re.fullmatch(r"(round|r|move|m|#|)\s*([0-9]{1,9})", typed.strip().lower())
    if found and found[1].startswith("r") and int(found[2]) <= game.current.round:
        return 0, int(found[2])
    if found and not found[1].startswith("r") and int(found[2]) <= game.meta.entries:
        return int(found[2]), 0
    raise Refusal(
        f"{quote(typed)} is no point in this game. "
        f"Give up to “round {game.current.round}” or “move {game.meta.entries}”."
    )


def _own_lines(ctx: Context, game: LoadedGame, seat: SeatId) -> list[tuple[str, Markup]]:
    sheets = [sheet for sheet in game.ruleset.sheets(game.seen_by(seat), seat) if sheet.seat == seat]
    bodies = pages.sheet_bodies(ctx.dialect, game, sheets)
    return [(str(body["title"]), Markup(line)) for body in bodies for line in str(body["body"]).split("\n")]


async def _changes(ctx: Context, game: LoadedGame, seat: SeatId, commit: int) -> list[Change]:
    now, earlier = _own_lines(ctx, game, seat), await ctx.look()
    await ctx.store.games.check_out(earlier, commit)
    if not earlier.current.started or all(seated.id != seat for seated in earlier.current.seats):
        return []
    before = _own_lines(ctx, earlier, seat)
    changes: list[Change] = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, before, now).get_opcodes():
        if kind != "equal":
            changes += [(title, line, False) for title, line in before[old_start:old_end]]
            changes += [(title, line, True) for title, line in now[start:end]]
    return changes


@command(
    "recap",
    "Catch up on what happened since your last move",
    Opt("since", "A round or a move number, such as round 3 or move 17", rest=True, complete=_complete_since),
    PUBLIC,
)
async def recap(ctx: Context, since: str | None = None, public: bool = False) -> Reply:
    game = await ctx.look(started=True)
    seat = viewer(game, public)
    last_move = game.member(game.actor).last_move if seat else 0
    if since:
        first_move, first_round = _read_since(game, since)
        title = f"Since {f'round {first_round}' if first_round else f'move {first_move}'}"
    elif last_move:
        first_move, first_round, title = last_move + 1, 0, "Since your last move"
    else:
        first_move, first_round = 0, max(game.current.round - 1, 1)
        title = f"Since round {first_round}"
    entries: list[Entry] = []
    opening = []
    async for entry, stands in ctx.store.log.backwards(game):
        if entry.number < max(first_move, game.meta.start_entry):
            break
        if stands and entry.input and max(entry.round, 1) < first_round:
            break
        if len(entries) == MOST_ENTRIES:
            opening.append(text("This begins at move {}. `/game export` has all of it.", entries[-1].number))
            break
        if stands and (entry.readers is None or (seat and game.actor in entry.readers)):
            entries.append(entry)
    parts = pages.parts_of(reversed(entries), seat)
    waiting = (
        [text("Waiting for {}.", series(map(game.current.seat, game.waiting())))] if game.waiting() else []
    )
    now = posting.closing_lines(game) if game.over else screens.owed(game, seat) if seat else waiting
    changes = await _changes(ctx, game, seat, last_move) if seat and last_move else []
    blocks = [("Now", [game.ruleset.headline(game.seen_by(None)), *now])]
    opening += [] if parts else [text("Nothing has happened.")]
    page = ctx.dialect.render(
        "record.j2", game.people, title=title, opening=opening, parts=parts, changes=changes, blocks=blocks
    )
    rows = [[command_button("Take my turn", game.id, "turn", primary=True)]] if seat in game.waiting() else []
    return Reply(page, public=public, rows=[*rows])


COMMANDS = [recap]
