"""The panel of suggested turns, and playing one with a tap."""

from collections.abc import Sequence

from bot.commands.framework.context import Context
from bot.commands.framework.reply import Reply
from bot.commands.panel import screens
from bot.documents.blocks import Controls, Part, SmallPrint
from bot.documents.controls import Button, Style
from bot.documents.suggestions import suggestion_blocks, why
from bot.documents.tokens import tag
from bot.referee import advice
from bot.store.loaded_game import LoadedGame
from rules.engine import SeatId, orders
from rules.engine.planning.advice import Suggestion

SECONDS_TO_WAIT = 2.0


def patience(ctx: Context) -> float | None:
    """A script must get the same every time. A person, in a rush of commands, would rather not wait."""
    if ctx.frontend.capabilities.command_lines:
        return None
    return 0 if ctx.referee.planner.is_rushed else SECONDS_TO_WAIT


async def for_seat(ctx: Context, game: LoadedGame, seat: SeatId) -> list[Suggestion]:
    if game.ruleset.has_ready_turns:
        return await advice.ready(game, seat)
    if not screens.may_suggest(game, seat):
        return []
    found = await advice.planned(ctx.referee.planner, game, seat, seconds=patience(ctx))
    return found or advice.quick(game, seat)


def key(suggestion: Suggestion) -> str:
    """It covers the warning too, so that a tap never plays what has become dangerous since it was shown."""
    line = orders.write_line(suggestion.orders, ends_turn=suggestion.ends_turn)
    return tag(f"{line} {bool(suggestion.description.warning)}")


def command(game: LoadedGame, suggestion: Suggestion) -> str:
    first, *rest = suggestion.orders
    if not rest and first.action in ("done", "choose"):
        return screens.command_line(game, first)
    return f"/do orders:{orders.write_line(suggestion.orders, ends_turn=suggestion.ends_turn)}"


def as_json(game: LoadedGame, suggestions: Sequence[Suggestion]) -> list[dict[str, str]]:
    return [
        {"title": each.description.title, "why": why(each.description), "command": command(game, each)}
        for each in suggestions
    ]


def blocks(game: LoadedGame, seat: SeatId, suggestions: Sequence[Suggestion]) -> list[Part]:
    is_typed, question = game.frontend.capabilities.command_lines, game.current.question_for(seat)
    parts: list[Part] = []
    for at, each in enumerate(suggestions):
        token = screens.token(game, seat, "go", f"{key(each)}{question.id if question else ''}")
        style: Style = (
            "danger" if each.description.warning else "secondary" if at or each.passes else "success"
        )
        button = Button(each.description.title if is_typed else "Go", str(token), style)
        parts += suggestion_blocks(each.description, command(game, each) if is_typed else "")
        parts.append(Controls([[button]], beside=True))
    if game.ruleset.has_plans and suggestions and not suggestions[0].aim:
        parts.append(SmallPrint("The planner is busy, so this is a quick pick of one move."))
    if game.ruleset.has_ready_turns and not is_typed and any(each.ends_turn for each in suggestions):
        parts.append(
            SmallPrint("Go rolls it all and ends your turn. For anything else, use the buttons below.")
        )
    return parts


async def panel(ctx: Context, game: LoadedGame, seat: SeatId, lead: Sequence[str] = ()) -> Reply:
    suggestions = await for_seat(ctx, game, seat)
    reply = screens.panel(game, seat, lead, suggested=blocks(game, seat, suggestions))
    if ctx.frontend.capabilities.command_lines:
        reply.extras["suggestions"] = as_json(game, suggestions)
    return reply


async def named(ctx: Context, game: LoadedGame, seat: SeatId, detail: str) -> Suggestion | None:
    """The suggestion that a button stood for, if it is still made. It is worked out again after a restart."""
    question = game.current.question_for(seat)
    wanted = detail.removesuffix(str(question.id)) if question else detail
    if question and wanted == detail:
        return None
    if not screens.may_suggest(game, seat):
        return _with_key(await advice.ready(game, seat), wanted)
    planner = ctx.referee.planner
    return (
        _with_key(await advice.planned(planner, game, seat, seconds=0) or (), wanted)
        or _with_key(advice.quick(game, seat), wanted)
        or _with_key(await advice.planned(planner, game, seat) or (), wanted)
    )


def _with_key(suggestions: Sequence[Suggestion], wanted: str) -> Suggestion | None:
    return next((each for each in suggestions if key(each) == wanted), None)
