"""What each button, menu and pop-up form does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.reply import Reply
from bot.commands.gm import management
from bot.commands.panel import plan_ahead, screens, suggestions
from bot.commands.panel.param_picker import MORE, ParamPicker, Picks, Stale
from bot.commands.player import live_card, presets, turns
from bot.commands.voices import prose, talk
from bot.documents.blocks import Controls, section
from bot.documents.controls import Button, Menu, Row
from bot.documents.status import picture_of
from bot.documents.tokens import Token, tag
from bot.store.loaded_game import LoadedGame
from rules.engine import Action, Option, Order, Preset, Refusal, SeatId, UserText, legal


@dataclass(frozen=True)
class Tap:
    token: Token
    values: Sequence[str] = ()
    fields: Mapping[str, str] | None = None  # Set when a form comes back.

    def check(self, game: LoadedGame, seat: SeatId) -> None:
        """A second press finds that the first has changed the stamp."""
        if (self.token.game_id, self.token.stamp) != (game.id, game.meta.seats[seat].stamp):
            raise Stale


def _screen(game: LoadedGame, seat: SeatId, picker: ParamPicker) -> Reply:
    rows = picker.rows(screens.back_button(game, seat))
    board = [picture] if picker.shows_board and (picture := picture_of(game, seat)) else []
    return screens.screen(game, [*section(picker.action.title, picker.lines()), *board], rows)


async def act(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    seat, picks = need_seat(game), Picks.read(tap.token.detail)
    tap.check(game, seat)
    seen = game.seen_by(seat)
    actions = (legal.choose_action(seen, seat), *game.ruleset.actions)
    action = next(
        (action for action in actions if screens.action_key(game, seat, action) == picks.action), None
    )
    if not action:
        raise Stale
    if reason := legal.why_not(seen, seat, action):
        raise Refusal(reason)
    picker = ParamPicker(seen, seat, action, tap.token, picks)
    if picks.step.isdecimal():
        picker.select(tap.values)
    if not picker.ready:
        return _screen(game, seat, picker)
    if tap.fields is None and (form := picker.form()):
        return Reply(form=form)
    typed = {name: UserText(value) for name, value in (tap.fields or {}).items() if value}

    def plan(now: LoadedGame, seat: SeatId) -> tuple[list[Order], bool]:
        tap.check(now, seat)
        if screens.action_key(now, seat, action) != picks.action:
            raise Stale
        return [legal.as_order(action, picker.args | typed)], False

    return await turns.make_move(ctx, plan)


async def pick(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    """The menu that stands in for buttons when there are many actions."""
    if not tap.values or tap.values[0] == MORE:
        page = int(tap.token.detail) + 1 if tap.token.detail.isdecimal() else 0
        return screens.panel(game, need_seat(game), page=page)
    return await act(ctx, game, Tap(replace(tap.token, verb="act", detail=str(Picks(tap.values[0])))))


async def begin(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    """The live card's button, which is everyone's, and so has no stamp."""
    token = screens.token(game, need_seat(game), "act", Picks(tag(tap.token.detail)))
    return await act(ctx, game, Tap(token))


async def history(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return live_card.history(game)


async def answer(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    """The button on a post. Its stamp is the id of the question that it answers."""

    def plan(now: LoadedGame, seat: SeatId) -> tuple[list[Order], bool]:
        question = now.current.question_for(seat)
        if not question or question.id != tap.token.stamp:
            raise Stale
        return [legal.default_move(now.seen_by(seat), seat)], False

    return await turns.make_move(ctx, plan)


async def show_panel(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return screens.panel(game, need_seat(game))


async def show_suggestions(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return await suggestions.panel(ctx, game, need_seat(game))


async def go(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    tap.check(game, seat := need_seat(game))
    if not (found := await suggestions.named(ctx, game, seat, tap.token.detail)):
        raise Refusal("Things have moved on since that was suggested. Here is what is open now.")

    def plan(now: LoadedGame, seat: SeatId) -> tuple[list[Order], bool]:
        if now.meta.head != game.meta.head:
            raise Stale
        return found.orders, found.ends_turn

    return await turns.make_move(ctx, plan, suggesting=True)


async def ahead(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return await plan_ahead.tapped(ctx, game, tap.token, tap.values)


async def undo(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return await turns.undo.run(ctx, tap.check)


def _presets_screen(game: LoadedGame, seat: SeatId) -> Reply:
    kinds = [Option(tag(kind.name), kind.name, kind.help) for kind in game.ruleset.preset_kinds]
    only = Button(f"Change {kinds[0].name}", str(screens.token(game, seat, "orders", Picks(kinds[0].value))))
    menu: Row = (
        Menu(str(screens.token(game, seat, "orders")), "Choose one to change", kinds) if kinds[1:] else [only]
    )
    blocks = section("Your standing orders", presets.summary(game, seat))
    return screens.screen(game, blocks, [menu, [screens.back_button(game, seat)]])


async def choose_preset(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    seat = need_seat(game)
    if not tap.token.detail and not tap.values:
        return _presets_screen(game, seat)
    picks = Picks.read(tap.token.detail) if tap.token.detail else Picks(tap.values[0])
    kind = next((kind for kind in game.ruleset.preset_kinds if tag(kind.name) == picks.action), None)
    if not kind:
        raise Stale
    if picks.step == "clear":
        return await _set_preset(ctx, kind, None)
    if not kind.param.legal(game.seen_by(seat), seat, {}):
        raise Refusal(f"There is nothing to set {kind.name} to just now.")
    as_action = Action(kind.name, kind.help, lambda: None, [kind.param])
    picker = ParamPicker(game.seen_by(seat), seat, as_action, tap.token, picks)
    if picks.step.isdecimal():
        picker.select(tap.values)
    if picker.ready:
        return await _set_preset(ctx, kind, picker.args["value"])
    clear = Button("Clear this order", str(replace(tap.token, detail=str(Picks(picks.action, step="clear")))))
    return _screen(game, seat, picker).adding(Controls([[clear]]))


async def _set_preset(ctx: Context, kind: Preset, value: str | list[str] | None) -> Reply:
    async with ctx.play() as (game, seat):
        presets.set_preset(game, seat, kind, value)
    return _presets_screen(game, seat)


async def words(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return await talk.words.run(ctx, tap.fields and tap.fields.get("text", ""), tap.token.stamp)


async def speech(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    fields = tap.fields or {}
    if not fields.get("text"):
        raise Refusal("There were no words in that, so nothing was posted.")
    command = talk.say if tap.token.verb == "say" else management.say
    return await command.run(ctx, fields["text"], fields.get("as"))


async def take_out(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    return await prose.take_out(ctx, tap.token.stamp)


SUGGESTING = ("go", "suggest", "ahead")  # One of these that is refused leads back to the suggestions.
HANDLERS = {
    "go": go,
    "suggest": show_suggestions,
    "ahead": ahead,
    "act": act,
    "answer": answer,
    "begin": begin,
    "history": history,
    "pick": pick,
    "panel": show_panel,
    "undo": undo,
    "orders": choose_preset,
    "words": words,
    "say": speech,
    "narrate": speech,
    prose.TAKE_OUT: take_out,
}


async def handle(ctx: Context, game: LoadedGame, tap: Tap) -> Reply:
    """A player whose tap is refused is shown what is open instead."""
    try:
        if tap.token.verb not in HANDLERS:
            raise Stale
        return await HANDLERS[tap.token.verb](ctx, game, tap)
    except Refusal as refusal:
        game, lead = await ctx.look(), [f"⚠ {refusal}"]
        if not (seat := game.seat_of(game.actor)):
            raise
        if tap.token.verb in SUGGESTING:
            return replace(await suggestions.panel(ctx, game, seat, lead), ok=False)
        return replace(screens.panel(game, seat, lead), ok=False)
