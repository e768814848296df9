"""`/orders`: private standing orders, and a turn queued in advance."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.context import Context, need_gm, need_seat
from bot.commands.model import Opt, Reply, command
from bot.commands.play import suggest_values
from bot.commands.seats import PLAYER
from bot.referee import clocks, posting, seating
from bot.store.match import Match
from rules.engine import Option, Piece, Refusal, SeatId, StandingOrder, Text, Words, legal, orders, text
from rules.engine.names import find, suggest

NEXT = Option("next", note="A /do line to play when your turn comes")


def _names(m: Match) -> list[Option]:
    return [NEXT, *(Option(kind.name, note=kind.help) for kind in m.ruleset.standing_orders)]


def _kind(m: Match, typed: str) -> StandingOrder | None:
    name = find(typed, _names(m), "standing order")
    return next((kind for kind in m.ruleset.standing_orders if kind.name == name), None)


def _need_started(m: Match) -> None:
    if not m.game.started:
        raise Refusal("Orders can be left once the game has started.")


async def _complete_name(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(typed, _names(await ctx.look()))


async def _complete_value(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    m = await ctx.look(started=True)
    seat, kind = need_seat(m), _kind(m, str(others.get("name") or "next"))
    return suggest_values(kind.param, typed, kind.param.legal(m.seen_by(seat), seat, {})) if kind else []


def set_order(m: Match, seat: SeatId, kind: StandingOrder, value: str | list[str] | None) -> Text:
    if seat not in (seated.id for seated in m.game.seats):
        raise Refusal("Standing orders belong to a seat, and you hold none.")
    own = m.desk.standing.setdefault(seat, {})
    if value is None:
        own.pop(kind.name, None)
    else:
        own[kind.name] = ", ".join(value) if isinstance(value, list) else str(value)
    m.people_changed()
    if kind.public:
        posting.mention(m, "{} sets **{}** to {}.", m.game.seat(seat), kind.name, _shown(m, seat, kind))
    return text("**{}** is now {}.", kind.name, _shown(m, seat, kind))


def _shown(m: Match, seat: SeatId, kind: StandingOrder) -> Piece:
    if not (value := m.game.standing(seat, kind.name)):
        return "not set"
    labels = {option.value: option.name for option in kind.param.legal(m.seen_by(seat), seat, {})}
    return Words(", ".join(labels.get(part, part) for part in (value.split(", ") if kind.many else [value])))


def summary(m: Match, seat: SeatId) -> list[Text]:
    lines = [text("**next**: {} · {}", m.desk.chairs[seat].queued or "not set", NEXT.detail)]
    return lines + [
        text("**{}**: {} · {}", k.name, _shown(m, seat, k), k.help) for k in m.ruleset.standing_orders
    ]


@command(
    "orders set",
    "Leave a private standing order, or queue your next turn",
    Opt("name", "Which order. next queues a /do line", required=True, complete=_complete_name),
    Opt("value", "What it should be", required=True, rest=True, longest=1000, complete=_complete_value),
)
async def set_(ctx: Context, name: str, value: str) -> Reply:
    async with ctx.play() as (m, seat):
        _need_started(m)
        if kind := _kind(m, name):
            said = set_order(m, seat, kind, legal.read_value(m.seen_by(seat), seat, kind.param, {}, value))
        else:
            orders.read_line(m.seen_by(seat), seat, value, later=True)
            chair = m.desk.chairs[seat]
            chair.queued = Words(value)
            chair.queued_during = clocks.turn_key(m) if seat in m.ruleset.turn_of(m.game) else ""
            said = text(
                "Queued for your next turn: {}. If it no longer fits by then, you will be pinged.", value
            )
    return ctx.reply("{}", said)


@command("orders list", "Show your standing orders")
async def list_(ctx: Context) -> Reply:
    m = await ctx.look(started=True)
    return Reply(ctx.page(m.people, ("Your standing orders", summary(m, need_seat(m)))))


@command(
    "orders clear",
    "Drop one standing order, or all of them",
    Opt("name", "Which order; all if left out", complete=_complete_name),
    Opt("player", "For a GM: whose orders to clear", complete=PLAYER.complete),
)
async def clear(ctx: Context, name: str | None = None, player: str | None = None) -> Reply:
    async with ctx.change() as m:
        _need_started(m)
        seat = seating.find_seat(m, player) if player else need_seat(m)
        if seat != m.seat_of(m.actor):
            need_gm(m)
            posting.announce_gm(m, "clears standing orders of {}.", m.game.seat(seat))
        kind = _kind(m, name) if name else None
        if not kind:
            m.desk.chairs[seat].queued = None
        for each in [kind] if kind else () if name else m.ruleset.standing_orders:
            if m.game.standing(seat, each.name):
                set_order(m, seat, each, None)
    return ctx.reply("Cleared.")


COMMANDS = [set_, list_, clear]
