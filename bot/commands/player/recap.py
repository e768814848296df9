"""`/recap`: what happened, what it changed for me, and what I owe."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import PUBLIC, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.player.lookups import viewer
from bot.documents.blocks import Card, Controls, Document, Heading, paragraphs
from bot.documents.controls import Button
from bot.documents.recap import recap_cards
from bot.documents.tokens import Token, turn_button
from bot.store.loaded_game import LoadedGame
from bot.store.records import NOBODY, Entry, move_number
from rules.engine import Option, Refusal, SeatId, text
from rules.engine.names import quote, suggest

MOST_ENTRIES = 400


async def _complete_since(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    latest = (await ctx.look()).current.round
    return suggest(typed, [Option(f"round {number}") for number in range(latest, max(latest - 100, 0), -1)])


def _read_since(game: LoadedGame, typed: str) -> tuple[int, int]:
    """The first move and the first round to show."""
    found = re.fullmatch(r"(round|r|move|m|#|)\s*([0-9]{1,9})", typed.strip().lower())
    if found and found[1].startswith("r") and int(found[2]) <= game.current.round:
        return 0, int(found[2])
    if found and not found[1].startswith("r") and int(found[2]) <= game.latest_number:
        return int(found[2]), 0
    raise Refusal(
        f"{quote(typed)} is no point in this game. "
        f"Give up to “round {game.current.round}” or “move {game.latest_number}”."
    )


@command(
    "recap",
    "Catch up on what happened since your last move",
    Opt("since", "A round or a move number, such as round 3 or move 17", rest=True, complete=_complete_since),
    PUBLIC,
    cost="heavy",
)
async def recap(
    ctx: Context, since: str | None = None, public: bool = False, *, whole: bool = False
) -> Reply:
    game = await ctx.look(started=True, public=public)
    brief = ctx.frontend.capabilities.details_on_tap and not (since or whole)
    seat = viewer(game, public)
    last_move = game.member(game.actor).last_move if seat else 0
    if since:
        first_move, first_round = _read_since(game, since)
        title = f"Since {f'round {first_round}' if first_round else f'move {first_move}'}"
        first_move = game.entry_number(first_move)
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
        if stands and entry.input and entry.room == game.room and max(entry.round, 1) < first_round:
            break
        if len(entries) == MOST_ENTRIES:
            first = move_number(entries[-1].number)
            opening.append(text("This begins at move {}. `/game export` has all of it.", first))
            break
        if not (stands and _may_know(game, entry, seat)):
            continue
        if not game.room or entry.readers is not None:
            entries.append(entry)
        elif game.room in (entry.room, *entry.posted_in):
            # A public answer in a private room is for that room alone.
            entries.append(entry.as_posted_in(game.room) if public else entry.part_in(game.room))
    earlier = await ctx.look() if seat and last_move else None
    if earlier:
        await ctx.store.games.check_out(earlier, last_move)
    cards = recap_cards(game, seat, entries[::-1], earlier, brief=brief)
    if cards[0].head:
        cards.insert(0, Card([], [], cards[-1].colour))
    cards[0].head = [Heading(title), *paragraphs(opening)]
    buttons = [turn_button(game.id, game.room)] if seat in game.waiting() else []
    buttons += [Button("Details", str(Token("recap", game.id)))] if brief and not public else []
    cards[-1].blocks += [Controls([buttons])] if buttons else []
    return Reply(Document(cards, game.people), public=public)


def _may_know(game: LoadedGame, entry: Entry, seat: SeatId | None) -> bool:
    """Where moves are hidden, even one that shows nothing would use up the recap's room."""
    if entry.readers is not None or not game.ruleset.phase_hours:
        return entry.is_open_to(game.actor if seat else NOBODY, seat)
    in_room = entry.audience is not None and seat in entry.audience
    return entry.is_public or in_room or any(event.seen_by(seat) for event in entry.events)


COMMANDS = [recap]
