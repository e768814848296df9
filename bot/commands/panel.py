"""The private panel: what you owe, what you hold, and your legal moves as buttons and menus."""

from collections.abc import Sequence

from bot.commands.chooser import Chooser, Picks, page_of
from bot.commands.context import Block, Context
from bot.commands.model import Button, Menu, Reply, Row
from bot.commands.tokens import Token, command_button, tag
from bot.referee import clocks, posting
from bot.store.match import Match
from rules.engine import GM, Action, Option, Order, Piece, SeatId, Text, legal, series, text
from rules.engine.text import Moment

MOST_BUTTONS = 15


def token(m: Match, seat: SeatId, verb: str, detail: object = "") -> Token:
    return Token(verb, m.id, m.desk.chairs[seat].stamp, str(detail))


def action_key(m: Match, seat: SeatId, action: Action) -> str:
    """An answer's key holds its question's id, so that it can never answer a later one."""
    question = m.game.question_for(seat) if action.name == "choose" else None
    return f"?{question.id}" if question else tag(action.name)


def back_button(m: Match, seat: SeatId) -> Button:
    return Button("Back", str(token(m, seat, "panel")))


def owed(m: Match, seat: SeatId) -> list[Text]:
    waiting = m.waiting()
    clock = next((clock for clock in clocks.running(m) if clock.seat == seat), None)
    due = clock and clocks.deadline(m, clock)
    by_when = text(" Deadline {}.", Moment(int(due + m.lost))) if due else ""
    lines = [text("The game is paused: no deadline runs and no stand-in moves.")] if m.desk.paused else []
    if question := m.game.question_for(seat):
        return [
            *lines,
            text("**Your answer is needed.**{}", by_when),
            question.ask.prompt(m.seen_by(seat), seat),
        ]
    if seat in waiting:
        return [*lines, text("**It is your turn.**{}", by_when)]
    if waiting:
        return [*lines, text("Waiting for {}.", series(map(m.game.seat, waiting)))]
    return lines


def panel(ctx: Context, m: Match, seat: SeatId, lead: Sequence[Piece] = (), page: int = 0) -> Reply:
    seen, chair = m.seen_by(seat), m.desk.chairs[seat]
    title = text("{} · Round {}", seen.seat(seat), seen.round) if seen.round else text("{}", seen.seat(seat))
    if m.over:
        return Reply(ctx.page(m.people, ("", lead), ("Game over", posting.closing_lines(m))), in_place=True)
    actions = legal.open_actions(seen, seat)
    notes = [(action, action.note(seen, seat)) for action in actions if action.note]
    body = [
        *owed(m, seat),
        *_situation(m, seat),
        *(text("**{}** {}", action.title, note) for action, note in notes if note),
        *([text("Queued for your next turn: {}", chair.queued)] if chair.queued else []),
        *([text("Your words are ready, and go out with your next move.")] if chair.draft else []),
    ]
    mail = [item.text for item in m.member(m.actor).inbox if item.text not in m.changes.unread]
    blocks: list[Block] = [("", lead), ("For your eyes", mail), (title, body)]
    rows = [*_action_rows(m, seat, actions, page), _tools(m, seat)]
    return Reply(ctx.page(m.people, *blocks), rows=rows, in_place=True)


def _situation(m: Match, seat: SeatId) -> Sequence[Piece]:
    if not m.game.started:
        return posting.lobby_lines(m)
    if seat == GM and not any(action.seatless for action in m.ruleset.actions):
        return [
            m.ruleset.headline(m.seen_by(seat)),
            text("You hold no seat. `/help` lists the GM's commands."),
        ]
    return m.ruleset.panel(m.seen_by(seat), seat)


def _action_rows(m: Match, seat: SeatId, actions: list[Action], page: int) -> list[Row]:
    rows: list[Row] = []
    if actions and actions[0].name == "choose" and not actions[0].params[0].is_typed:
        answer, *actions = actions
        picks = Picks(action_key(m, seat, answer))
        chooser = Chooser(m.seen_by(seat), seat, answer, token(m, seat, "act"), picks)
        rows.append(chooser.rows(back_button(m, seat))[0])
    if len(actions) > MOST_BUTTONS:
        options, more = page_of([Option(action_key(m, seat, a), a.title, a.help) for a in actions], page)
        rows.append(Menu(str(token(m, seat, "pick", page)), "Choose an action", options + more))
        actions = [action for action in actions if action.name == "done"]
    buttons = [
        Button(
            action.title,
            str(token(m, seat, "act", Picks(action_key(m, seat, action)))),
            "success" if action.name == "done" else "primary",
        )
        for action in actions
    ]
    return rows + [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def _tools(m: Match, seat: SeatId) -> list[Button]:
    if not m.game.started:
        return [command_button("Start", m.id, "game start"), command_button("Help", m.id, "help")]
    posted = [entry for entry, _, _ in m.changes.entries if entry.person == m.actor and entry.ends_turn]
    buttons = [Button("Add words", str(Token("words", m.id, posted[-1].number if posted else 0)))]
    if m.desk.undoable == m.desk.head == m.member(m.actor).last_move:
        buttons.append(Button("Undo", str(token(m, seat, "undo"))))
    if m.ruleset.standing_orders and seat != GM:
        buttons.append(Button("Standing orders", str(token(m, seat, "orders"))))
    return [*buttons, command_button("Map", m.id, "map"), command_button("My sheet", m.id, "sheet")]


def after_move(ctx: Context, m: Match, seat: SeatId) -> Reply:
    """The result of the caller's move, then their panel if there is more for them to do."""
    own = [entry for entry, _, _ in m.changes.entries if entry.person == m.actor and entry.by == "player"]
    posted = [number for post in m.changes.posts for number in post.entries]
    # The local table prints a post straight after the reply, so there it would be said twice.
    unseen = [entry for entry in own if not (ctx.local and entry.number in posted)]
    lines: list[Piece] = []
    for entry in unseen:
        for event in entry.events:
            if event.kind == "heading":
                break
            lines += [event.text] if event.audience is None else []
    private = [*m.changes.unread, *(line for person, line in m.changes.mail if person == m.actor)]
    lines += [text("🔒 {}", line) for line in private]
    if m.over or seat in m.waiting() or not any(entry.number in posted for entry in own):
        return panel(ctx, m, seat, lines or ["Done."])
    if not any(entry.ends_turn for entry in own) and not m.waiting():
        return Reply(
            ctx.page(m.people, ("", lines or ["Done."])),
            rows=[[back_button(m, seat), *_tools(m, seat)[:2]]],
            in_place=True,
        )
    done = [*lines, text("Posted. {}", next(iter(owed(m, seat)), ""))]
    return Reply(ctx.page(m.people, ("", done)), rows=[_tools(m, seat)], in_place=True)


def command_line(m: Match, move: Order) -> str:
    name = move.action if move.action in ("done", "choose") else f"{m.ruleset.name} {move.action}"
    action = next((action for action in m.ruleset.actions if action.name == move.action), None)
    names = [param.name for param in action.params] if action else list(move.args)
    options = (f"{name}:{move.args[name]}".replace("\n", "\\n") for name in names if name in move.args)
    return " ".join((f"/{name}", *options))


def command_lines(m: Match, seat: SeatId) -> list[str]:
    """Complete commands that the caller may issue now."""
    if m.over:
        return []
    lines = [command_line(m, move) for move in legal.offered_moves(m.seen_by(seat), seat)]
    if m.actor in m.desk.gms:
        if not m.game.started and len(m.game.seats) >= m.ruleset.fewest_players(m.game):
            lines.append("/game start")
        unmanned = [waited for waited in m.waiting() if not m.person_at(waited)]
        lines += [f"/gm skip player:{waited}" for waited in unmanned] + ["/gm resume"] * bool(m.desk.paused)
    return lines
