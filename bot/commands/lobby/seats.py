"""`/game`: joining, starting, leaving and ending."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import CONFIRM, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.panel import screens
from bot.documents.blocks import Card, Controls, Document, SmallPrint, paragraphs, section
from bot.documents.lobby import LEAVE
from bot.documents.tokens import turn_button
from bot.referee import briefing, lobby, posting, seating, silence
from bot.referee.revising.history import NeedsConfirming
from bot.store.loaded_game import LoadedGame
from rules.engine import GM, Option, Refusal, SeatId, Text, text
from rules.engine.names import as_options, suggest
from rules.engine.text import Who


async def _complete_character(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game = await ctx.look()
    free = (
        game.ruleset.characters(game.seen_by(None))
        if game.ruleset.late_joins or not game.current.started
        else ()
    )
    return suggest(
        typed,
        [*(Option(seat.name, note="open seat") for seat in seating.open_seats(game)), *as_options(free)],
    )


CHARACTER = Opt(
    "character", "Who to play; the first free one if left out", rest=True, complete=_complete_character
)


@command("game join", "Take a seat", CHARACTER)
async def join(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change() as game:
        seat = seating.join(game, character)
        await briefing.brief(ctx.store, game, seat)
    return _seated(game, seat, [])


def _seated(game: LoadedGame, seat: SeatId, more: list[Text]) -> Reply:
    lead = [text("You play **{}**.", game.current.seat(seat)), *more]
    if game.current.started or any(action.lobby for action in game.ruleset.actions):
        return screens.panel(game, seat, lead)
    if game.ruleset.players_names:  # The lobby has no menu of characters.
        lead.append(text("To go by another name, use `/game leave`, then `/game join` with that name."))
    elif not lobby.has_one_card(game):
        lead.append(text("To swap, use `/game leave`, then `/game join` with a character."))
    elif game.ruleset.characters(game.seen_by(None)):
        lead.append(text("To swap, pick another character from the lobby's menu."))
    return Reply(Document(paragraphs(lead), game.people))


async def pick(ctx: Context, character: str) -> Reply:
    """The lobby's menu. For someone who has a seat, it swaps."""
    if character == LEAVE:
        return await _leave(ctx, in_lobby=True)
    async with ctx.change() as game:
        own, lost = game.seat_of(game.actor), list[Text]()
        if not own or own == GM or game.current.started:
            seat = seating.join(game, character)
        else:
            if game.meta.seats[own].stamp == game.member(game.actor).last_move != 0:
                lost.append(text("What you chose as {} does not carry over.", game.current.seat(own)))
            seat = seating.swap(game, own, character)
    return _seated(game, seat, lost)


def how_to_play(game: LoadedGame) -> Reply:
    ruleset = game.ruleset
    lines = [text("• {}", line) for line in ruleset.how_to_play]
    lines.append(text("You are pinged when it is your turn. `/help` lists the commands."))
    blocks = [*section(text("How to play {}", ruleset.title), lines), SmallPrint(ruleset.credit)]
    return Reply(Document([Card([], [*blocks], ruleset.story().colour)]))


@command("game add-bot", "Fill a seat with a stand-in", CHARACTER)
async def add_bot(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change(gm=True) as game:
        if not game.ruleset.has_stand_in:
            raise Refusal(
                f"{game.ruleset.title} has no stand-ins, since the bot does not know your game's rules."
            )
        seat = seating.join(game, character, bot=True)
    return ctx.reply("A stand-in plays **{}**.", game.current.seat(seat))


@command("game start", "Begin the game")
async def start(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as game:
        if game.current.started:
            raise Refusal("The game has already started. /turn shows what is open.")
        seating.start(game)
    reply = ctx.reply("The game is on. `/turn` opens your panel.")
    return reply.adding(Controls([[turn_button(game.id)]]))


@command("game leave", "Give up your seat")
async def leave(ctx: Context) -> Reply:
    return await _leave(ctx, in_lobby=False)


async def _leave(ctx: Context, *, in_lobby: bool) -> Reply:
    async with ctx.change() as game:
        if in_lobby and game.current.started:
            raise Refusal("The game has started. To give up your seat now, use /game leave.")
        seat = need_seat(game)
        if seat == GM:
            raise Refusal("You hold no seat. To step down as GM, use /gm add and then /gm remove.")
        is_wanted = game.current.started and not silence.why_silent(game, seat)
        offer = " The seat is open: `/game join` takes it." if is_wanted else ""
        given_up = "their seat" if game.is_self_named(seat) else game.current.seat(seat)
        note = posting.note(game, "{} gives up {}.{}", Who(game.actor), given_up, text(offer))
        lobby.tell_on_card(game, note)
        seating.vacate(game, seat)
        posting.flush(game)
    return ctx.reply("You have left your seat.")


@command("game end", "End this game for everyone. Its record is kept", CONFIRM)
async def end(ctx: Context, confirm: bool = False) -> Reply:
    async with ctx.change(gm=True, unavailable=True) as game:
        if game.current.started and not confirm:
            raise NeedsConfirming(
                "That ends the game for everyone, and reveals its secrets. Its record is kept."
            )
        game.meta.closed = True
        posting.announce_gm(game, "ends the game.")
    return ctx.reply("The game has ended. It is game {}, and `/game export` gives its record.", game.id)


COMMANDS = [join, add_bot, start, leave, end]
