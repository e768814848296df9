"""What each button, menu and pop-up form does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.commands import gm_table, panel, play, standing, talk
from bot.commands.chooser import MORE, Chooser, Picks, Stale
from bot.commands.context import Context, need_seat
from bot.commands.model import Button, Menu, Reply
from bot.commands.tokens import Token, tag
from bot.store.match import Match
from rules.engine import Action, Option, Order, Refusal, SeatId, StandingOrder, Words, legal


@dataclass(frozen=True)
class Tap:
    token: Token
    values: Sequence[str] = ()
    fields: Mapping[str, str] | None = None  # Set when a form comes back.

    def check(self, m: Match, seat: SeatId) -> None:
        """A second press finds that the first has changed the stamp."""
        if (self.token.game, self.token.stamp) != (m.id, m.desk.chairs[seat].stamp):
            raise Stale


def _screen(ctx: Context, m: Match, seat: SeatId, chooser: Chooser) -> Reply:
    page = ctx.page(m.people, (chooser.action.title, chooser.lines()))
    return Reply(page, rows=chooser.rows(panel.back_button(m, seat)), in_place=True)


async def act(ctx: Context, m: Match, tap: Tap) -> Reply:
    seat, picks = need_seat(m), Picks.read(tap.token.detail)
    tap.check(m, seat)
    seen = m.seen_by(seat)
    actions = (legal.choose_action(seen, seat), *m.ruleset.actions)
    action = next((action for action in actions if panel.action_key(m, seat, action) == picks.action), None)
    if not action:
        raise Stale
    if reason := legal.why_not(seen, seat, action):
        raise Refusal(reason)
    chooser = Chooser(seen, seat, action, tap.token, picks)
    if picks.step.isdecimal():
        chooser.select(tap.values)
    if not chooser.ready:
        return _screen(ctx, m, seat, chooser)
    if tap.fields is None and (form := chooser.form()):
        return Reply(form=form)
    typed = {name: Words(value) for name, value in (tap.fields or {}).items() if value}

    def plan(now: Match, seat: SeatId) -> tuple[list[Order], bool]:
        tap.check(now, seat)
        if panel.action_key(now, seat, action) != picks.action:
            raise Stale
        return [legal.as_order(action, chooser.args | typed)], False

    return await play.make_move(ctx, plan)


async def pick(ctx: Context, m: Match, tap: Tap) -> Reply:
    """The menu that stands in for buttons when there are many actions."""
    if not tap.values or tap.values[0] == MORE:
        page = int(tap.token.detail) + 1 if tap.token.detail.isdecimal() else 0
        return panel.panel(ctx, m, need_seat(m), page=page)
    return await act(ctx, m, Tap(replace(tap.token, verb="act", detail=str(Picks(tap.values[0])))))


async def answer(ctx: Context, m: Match, tap: Tap) -> Reply:
    """The button on a post. Its stamp is the id of the question that it answers."""

    def plan(now: Match, seat: SeatId) -> tuple[list[Order], bool]:
        question = now.game.question_for(seat)
        if not question or question.id != tap.token.stamp:
            raise Stale
        return [legal.default_move(now.seen_by(seat), seat)], False

    return await play.make_move(ctx, plan)


async def show_panel(ctx: Context, m: Match, tap: Tap) -> Reply:
    return panel.panel(ctx, m, need_seat(m))


async def undo(ctx: Context, m: Match, tap: Tap) -> Reply:
    return await play.undo.run(ctx, tap.check)


def _orders_screen(ctx: Context, m: Match, seat: SeatId) -> Reply:
    kinds = [Option(tag(kind.name), kind.name, kind.help) for kind in m.ruleset.standing_orders]
    menu = Menu(str(panel.token(m, seat, "orders")), "Choose one to change", kinds)
    page = ctx.page(m.people, ("Your standing orders", standing.summary(m, seat)))
    return Reply(page, rows=[menu, [panel.back_button(m, seat)]], in_place=True)


async def orders(ctx: Context, m: Match, tap: Tap) -> Reply:
    seat = need_seat(m)
    if not tap.token.detail and not tap.values:
        return _orders_screen(ctx, m, seat)
    picks = Picks.read(tap.token.detail) if tap.token.detail else Picks(tap.values[0])
    kind = next((kind for kind in m.ruleset.standing_orders if tag(kind.name) == picks.action), None)
    if not kind:
        raise Stale
    if picks.step == "clear":
        return await _set_order(ctx, kind, None)
    if not kind.param.legal(m.seen_by(seat), seat, {}):
        raise Refusal(f"There is nothing to set {kind.name} to just now.")
    as_action = Action(kind.name, kind.help, lambda: None, [kind.param])
    chooser = Chooser(m.seen_by(seat), seat, as_action, tap.token, picks)
    if picks.step.isdecimal():
        chooser.select(tap.values)
    if chooser.ready:
        return await _set_order(ctx, kind, chooser.args["value"])
    reply = _screen(ctx, m, seat, chooser)
    reply.rows.append(
        [Button("Clear this order", str(replace(tap.token, detail=str(Picks(picks.action, step="clear")))))]
    )
    return reply


async def _set_order(ctx: Context, kind: StandingOrder, value: str | list[str] | None) -> Reply:
    async with ctx.play() as (m, seat):
        standing.set_order(m, seat, kind, value)
    return _orders_screen(ctx, m, seat)


async def words(ctx: Context, m: Match, tap: Tap) -> Reply:
    return await talk.words.run(ctx, tap.fields and tap.fields.get("text", ""), tap.token.stamp)


async def speech(ctx: Context, m: Match, tap: Tap) -> Reply:
    fields = tap.fields or {}
    if not fields.get("text"):
        raise Refusal("There were no words in that, so nothing was posted.")
    command = talk.say if tap.token.verb == "say" else gm_table.say
    return await command.run(ctx, fields["text"], fields.get("as"))


HANDLERS = {
    "act": act,
    "answer": answer,
    "pick": pick,
    "panel": show_panel,
    "undo": undo,
    "orders": orders,
    "words": words,
    "say": speech,
    "narrate": speech,
}
