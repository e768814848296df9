"""Taking a turn: `/turn`, `/do`, `/done`, `/choose`, `/undo`, and each ruleset's own actions."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.commands.framework import uploads
from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import SAY, Command, Completer, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Upload
from bot.commands.panel import screens, suggestions
from bot.commands.panel.param_picker import ParamPicker, Picks
from bot.commands.player import live_card
from bot.commands.player.live_card import need_ruleset
from bot.documents.blocks import File
from bot.documents.controls import Form
from bot.documents.tokens import tag
from bot.referee import autoplay, free_rolls, moves, posting, seating
from bot.referee.revising import history
from bot.store.loaded_game import LoadedGame
from rules.engine import (
    Action,
    AnyGame,
    AnyRuleset,
    Kind,
    Option,
    Order,
    Param,
    Refusal,
    SeatId,
    UserText,
    legal,
    order,
    orders,
    text,
)
from rules.engine.model.actions import python_name
from rules.engine.names import suggest

PASTED_LENGTH = 2000
Plan = Callable[[LoadedGame, SeatId], tuple[list[Order], bool]]
AsOrder = Callable[[LoadedGame, SeatId], Order]


async def make_move(ctx: Context, plan: Plan, say: str | None = None, *, suggesting: bool = False) -> Reply:
    """With `suggesting`, a player who has more to do is shown suggestions again, and waits for them."""
    try:
        async with ctx.play() as (game, seat):
            game.changes.mail_shown = True
            parsed, ends_turn = plan(game, seat)
            rolls_last = game.hides_movers  # Only the move shows whether its words are posted at all.
            if say and not rolls_last:
                game.here.held += [entry.number for entry in free_rolls.roll_inline(game, say)]
            made = moves.move(game, seat, parsed, ends_turn=ends_turn, say=UserText(say) if say else None)
            for rolled in free_rolls.roll_inline(game, say) if say and rolls_last and made.say else ():
                posting.post_alone(game, rolled)
    except Refusal as refusal:
        # A stand-in moves at once, so its player's first try on coming back is always out of turn.
        if (found := await ctx.find()) and autoplay.awaits_return(found):
            game = await _come_back(ctx, found)
            return screens.panel(
                game, need_seat(game), ["Welcome back. That move was not made:", str(refusal)]
            )
        raise
    suggested = await suggestions.for_seat(ctx, game, seat) if suggesting else []
    return screens.after_move(game, seat, suggestions.blocks(game, seat, suggested))


async def _come_back(ctx: Context, game: LoadedGame) -> LoadedGame:
    room = game.room
    async with ctx.referee.change(game.id, ctx.person) as game:
        game.enter(room if game.room_at(room) else "")
        autoplay.welcome_back(game, need_seat(game))
    ctx.saved.append(game)
    return game


@command(
    "turn", "Your private panel: what you owe, your hand, suggested turns and every other move", cost="quick"
)
async def turn(ctx: Context) -> Reply:
    game = await ctx.look()
    game = await _come_back(ctx, game) if autoplay.awaits_return(game) else game
    seat = need_seat(game)
    reply = await suggestions.panel(ctx, game, seat)
    if ctx.frontend.capabilities.command_lines:
        reply.extras["options"] = screens.command_lines(game, seat)
    return reply


async def _complete_orders(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    """Completes the last order of the line, and always offers the line as it stands."""
    game = await ctx.look(started=True)
    seat = need_seat(game)
    seen = game.seen_by(seat)
    earlier, _semicolon, last = typed.rpartition(";")
    lead = f"{earlier}; " if earlier else ""
    typeable = [action for action in game.ruleset.actions if not action.needs_command]
    actions = typeable if earlier else legal.open_actions(seen, seat)
    named = next((a for a in actions if last.strip().casefold().startswith(f"{a.name} ") and a.params), None)
    if named:
        param, rest = named.params[0], last.strip()[len(named.name) :]
        values = param.vocabulary(seen) if earlier else param.legal(seen, seat, {})
        endings = [f"{named.name} {option.value}" for option in suggest(rest, values)]
    else:
        endings = [option.value for option in suggest(last, [Option(action.name) for action in actions])]
    lines = dict.fromkeys([typed.strip(), *(lead + end for end in endings)])
    warning = _warning_for(seen, seat, typed) if typed.strip() else ""
    return [Option(line, note=warning if line == typed.strip() else "") for line in lines if line]


def _warning_for(seen: AnyGame, seat: SeatId, line: str) -> str:
    """Of the line's first order. What the rest risk depends on how that one goes."""
    with suppress(Refusal):
        first = orders.read_line(seen, seat, line.partition(";")[0])[0][0]
        if warning := legal.forecast(seen, seat, *legal.bind(seen, seat, first)).warning:
            return f"⚠ {warning}"
    return ""


ORDERS = Opt(
    "orders",
    "Orders with ; between them. End with wait to keep the turn open",
    required=True,
    longest=orders.MOST_CHARACTERS,
    rest=True,
    complete=_complete_orders,
)


@command("do", "Play a whole turn in one line", ORDERS, SAY, cost="quick")
async def do(ctx: Context, **given: str) -> Reply:
    return await make_move(
        ctx, lambda game, seat: orders.read_line(game.seen_by(seat), seat, given["orders"]), given.get("say")
    )


@command("done", "End your turn", SAY, cost="quick")
async def done(ctx: Context, say: str | None = None) -> Reply:
    return await make_move(ctx, lambda game, seat: ([order("done")], False), say)


def _completer(ruleset: AnyRuleset | None, name: str, wanted: str) -> Completer:
    async def complete(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
        game = await ctx.look()
        seat = need_seat(game)
        seen = game.seen_by(seat)
        if ruleset not in (None, game.ruleset):
            return []
        action = legal.action_named(seen, seat, name)
        if not action.makes_file and legal.why_not(seen, seat, action):
            return []
        args: dict[str, Any] = {}
        for param in (param for param in action.params if not param.upload):
            if param.name == wanted:
                return suggest_values(param, typed, param.legal(seen, seat, args))
            with suppress(Refusal):
                if others.get(param.name) is not None:
                    args[param.name] = legal.read_value(seen, seat, param, args, str(others[param.name]))
            if param.required and param.name not in args and not param.is_typed:
                # Discord lets options be filled in any order. Until then, assume the likeliest.
                if not (options := param.legal(seen, seat, args)):
                    break
                args[param.name] = legal.convert(param, options[0].value)
        return []

    return complete


def suggest_values(param: Param, typed: str, options: Sequence[Option]) -> Sequence[Option]:
    earlier, _, last = typed.rpartition(",")
    if param.kind is not Kind.MANY or not earlier:
        return suggest(typed, options)
    return [Option(f"{earlier}, {option.value}", note=option.note) for option in suggest(last, options)]


@command(
    "choose",
    "Answer the question that is open for you",
    Opt(
        "option",
        "Your answer",
        required=True,
        rest=True,
        longest=1000,
        complete=_completer(None, "choose", "option"),
    ),
    SAY,
    cost="quick",
)
async def choose(ctx: Context, option: str, say: str | None = None) -> Reply:
    return await make_move(ctx, lambda game, seat: ([order("choose", option=UserText(option))], False), say)


@command("undo", "Take back your last move, unless it rolled, drew or revealed something", cost="quick")
async def undo(ctx: Context, check: Callable[[LoadedGame, SeatId], None] | None = None) -> Reply:
    async with ctx.play() as (game, seat):
        if check:
            check(game, seat)
        number = await history.undo(ctx.store, game, seat)
    return screens.panel(game, seat, [text("Move {} is taken back.", number)])


def action_command(ruleset: AnyRuleset, action: Action) -> Command:
    if action.shows_card:
        return live_card.command_for(ruleset, action)

    async def run(ctx: Context, loose: str = "", say: str | None = None, **given: object) -> Reply:
        named = {name.rstrip("_").replace("_", "-"): value for name, value in given.items()}
        sent = {name: value for name, value in named.items() if isinstance(value, Upload)}
        typed = {name: _as_typed(value) for name, value in named.items() if name not in sent}

        def as_order(game: LoadedGame, seat: SeatId) -> Order:
            need_ruleset(game, ruleset)
            if pasted and not loose and pasted.name not in typed:
                raise _OpenForm(_form_for(game, seat, action, typed))
            meant = typed | {name: _as_character(game, typed[name]) for name in choices if name in typed}
            if loose:
                words = _as_character(game, loose) if choices else loose
                return orders.read_order(game.seen_by(seat), seat, action, words, meant)
            return order(action.name, **meant)

        try:
            if action.makes_file:
                return await _give_file(ctx, action, as_order)
            if sent:
                return await _move_with_files(ctx, action, as_order, sent, say)
            return await make_move(ctx, lambda game, seat: ([as_order(game, seat)], False), say)
        except _OpenForm as wanted:
            return Reply(form=wanted.args[0])

    choices = [param.name for param in action.params if param.kind is Kind.CHOICE]
    # A slash option holds no line break, so a long text that is left out is asked for in a form.
    required = [param for param in action.params if param.required]
    fits_form = all(param.is_typed for param in required)
    pasted = next((param for param in required if fits_form and param.longest >= PASTED_LENGTH), None)
    params = (replace(p, required=False) if pasted or p.unless else p for p in action.params)
    opts = [_as_opt(ruleset, action, param) for param in params]
    name = f"{ruleset.name} {action.name}"
    if action.makes_file:
        return Command(name, action.help, opts, run, reads_loose_words=True)
    return Command(name, action.help, [*opts, SAY], run, reads_loose_words=True, cost="quick")


async def _give_file(ctx: Context, action: Action, as_order: AsOrder) -> Reply:
    assert action.makes_file
    game = await ctx.look()
    seen = game.seen_by(seat := need_seat(game))
    args = legal.read_args(seen, seat, action, as_order(game, seat).args)
    made = action.makes_file(seen, seat, **{python_name(name): value for name, value in args.items()})
    return ctx.reply("{}", made.note).adding(File(made.name, made.data))


async def _move_with_files(
    ctx: Context, action: Action, as_order: AsOrder, sent: Mapping[str, Upload], say: str | None
) -> Reply:
    game = await ctx.look()
    as_order(game, seat := need_seat(game))
    if reason := legal.why_not(game.seen_by(seat), seat, action):
        raise Refusal(reason)  # Before any file is fetched.
    async with uploads.received(ctx, action, sent) as attach:
        return await make_move(ctx, lambda game, seat: ([attach(game, as_order(game, seat))], False), say)


class _OpenForm(Exception):
    pass


def _form_for(game: LoadedGame, seat: SeatId, action: Action, typed: Mapping[str, str]) -> Form | None:
    seen = game.seen_by(seat)
    if reason := legal.why_not(seen, seat, action):
        raise Refusal(reason)
    chosen = {}
    for index, param in enumerate(action.params):
        if param.name in typed and not param.is_typed:
            value = legal.read_value(seen, seat, param, {}, typed[param.name])
            values = (
                value if isinstance(value, list) else [legal.as_order(action, {"value": value}).args["value"]]
            )
            chosen[index] = list(map(tag, values))
    picks = Picks(screens.action_key(game, seat, action), chosen)
    return ParamPicker(seen, seat, action, screens.token(game, seat, "act"), picks).form(typed)


def _as_character(game: LoadedGame, typed: str) -> str:
    """Where players go by their own names all game, a mention or a substitute's name means their seat."""
    if game.phase and game.ruleset.players_names:
        wanted = typed.strip().removeprefix("@").casefold()
        seats = [o for o in seating.seat_options(game) if wanted in map(str.casefold, o.aliases)]
        return seats[0].name if len(seats) == 1 else typed
    return typed


def _as_typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else UserText(value)


def _as_opt(ruleset: AnyRuleset, action: Action, param: Param) -> Opt:
    if param.upload:
        return Opt(param.name, param.help, "file", required=param.required)
    if param.kind is Kind.FLAG:
        return Opt(param.name, param.help, "flag", required=param.required)
    complete = _completer(ruleset, action.name, param.name) if param.options else None
    if param.kind is Kind.NUMBER and not complete:
        return Opt(param.name, param.help, "number", required=param.required)
    longest = param.longest if param.kind is Kind.TEXT else 1000
    return Opt(param.name, param.help, required=param.required, complete=complete, longest=longest)


COMMANDS = [turn, do, done, choose, undo]
