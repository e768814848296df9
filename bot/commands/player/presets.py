"""`/orders`: private standing orders, and a turn queued in advance."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context, need_gm, need_seat
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.player.seats import PLAYER
from bot.commands.player.turns import suggest_values
from bot.documents.blocks import Document, section
from bot.referee import posting, queued_turns, seating
from bot.store.loaded_game import LoadedGame
from rules.engine import Option, Piece, Preset, Refusal, SeatId, Text, UserText, legal, orders, text
from rules.engine.names import find, suggest

NEXT = Option("next", note="A /do line to play when your turn comes")


def _names(game: LoadedGame) -> list[Option]:
    return [NEXT, *(Option(kind.name, note=kind.help) for kind in game.ruleset.preset_kinds)]


def _kind(game: LoadedGame, typed: str) -> Preset | None:
    name = find(typed, _names(game), "standing order")
    return next((kind for kind in game.ruleset.preset_kinds if kind.name == name), None)


def _need_started(game: LoadedGame) -> None:
    if not game.current.started:
        raise Refusal("Orders can be left once the game has started.")


async def _complete_name(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(typed, _names(await ctx.look()))


async def _complete_value(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    game = await ctx.look(started=True)
    seat, kind = need_seat(game), _kind(game, str(others.get("name") or "next"))
    return suggest_values(kind.param, typed, kind.param.legal(game.seen_by(seat), seat, {})) if kind else []


def set_preset(game: LoadedGame, seat: SeatId, kind: Preset, value: str | list[str] | None) -> Text:
    if seat not in (seated.id for seated in game.current.seats):
        raise Refusal("Standing orders belong to a seat, and you hold none.")
    own = game.meta.presets.setdefault(seat, {})
    if value is None:
        own.pop(kind.name, None)
    else:
        own[kind.name] = ", ".join(value) if isinstance(value, list) else str(value)
    game.people_changed()
    if kind.public:
        posting.mention(
            game, "{} sets **{}** to {}.", game.current.seat(seat), kind.name, _shown(game, seat, kind)
        )
    return text("**{}** is now {}.", kind.name, _shown(game, seat, kind))


def _shown(game: LoadedGame, seat: SeatId, kind: Preset) -> Piece:
    if not (value := game.current.preset(seat, kind.name)):
        return "not set"
    labels = {option.value: option.name for option in kind.param.legal(game.seen_by(seat), seat, {})}
    return UserText(
        ", ".join(labels.get(part, part) for part in (value.split(", ") if kind.many else [value]))
    )


def summary(game: LoadedGame, seat: SeatId) -> list[Text]:
    lines = [text("**next**: {} · {}", game.meta.seats[seat].queued or "not set", NEXT.detail)]
    return lines + [
        text("**{}**: {} · {}", k.name, _shown(game, seat, k), k.help) for k in game.ruleset.preset_kinds
    ]


@command(
    "orders set",
    "Leave a private standing order, or queue your next turn",
    Opt("name", "Which order. next queues a /do line", required=True, complete=_complete_name),
    Opt("value", "What it should be", required=True, rest=True, longest=1000, complete=_complete_value),
)
async def set_(ctx: Context, name: str, value: str) -> Reply:
    async with ctx.play() as (game, seat):
        _need_started(game)
        if kind := _kind(game, name):
            said = set_preset(
                game, seat, kind, legal.read_value(game.seen_by(seat), seat, kind.param, {}, value)
            )
        elif game.phase:
            raise Refusal("This game has no turns to queue. A move can be made at any time in its phase.")
        else:
            orders.read_line(game.seen_by(seat), seat, value, later=True)
            queued_turns.queue(game, seat, UserText(value))
            said = text(
                "Queued for your next turn: {}. If it no longer fits by then, you will be pinged.", value
            )
    return ctx.reply("{}", said)


@command("orders list", "Show your standing orders")
async def list_(ctx: Context) -> Reply:
    game = await ctx.look(started=True)
    return Reply(Document(section("Your standing orders", summary(game, need_seat(game))), game.people))


@command(
    "orders clear",
    "Drop one standing order, or all of them",
    Opt("name", "Which order; all if left out", complete=_complete_name),
    Opt("player", "For a GM: whose orders to clear", complete=PLAYER.complete),
)
async def clear(ctx: Context, name: str | None = None, player: str | None = None) -> Reply:
    async with ctx.change() as game:
        _need_started(game)
        seat = seating.find_seat(game, player) if player else need_seat(game)
        if seat != game.seat_of(game.actor):
            need_gm(game)
            posting.announce_gm(game, "clears standing orders of {}.", game.current.seat(seat))
        kind = _kind(game, name) if name else None
        if not kind:
            game.meta.seats[seat].queued = None
        for each in [kind] if kind else () if name else game.ruleset.preset_kinds:
            if game.current.preset(seat, each.name):
                set_preset(game, seat, each, None)
    return ctx.reply("Cleared.")


COMMANDS = [set_, list_, clear]
