"""The private panel: what you owe, what you hold, and your legal moves as buttons and menus."""

from collections.abc import Sequence

from bot.commands.framework.context import Block, Context
from bot.commands.framework.model import Button, Menu, Reply, Row
from bot.commands.panel.param_picker import ParamPicker, Picks, page_of
from bot.documents.tokens import Token, command_button, tag
from bot.referee import clocks, posting
from bot.store.loaded_game import LoadedGame
from rules.engine import GM, Action, Option, Order, Piece, SeatId, Text, legal, series, text
from rules.engine.text import Moment

MOST_BUTTONS = 15


def token(game: LoadedGame, seat: SeatId, verb: str, detail: object = "") -> Token:
    return Token(verb, game.id, game.meta.seats[seat].stamp, str(detail))


def action_key(game: LoadedGame, seat: SeatId, action: Action) -> str:
    """An answer's key holds its question's id, so that it can never answer a later one."""
    question = game.current.question_for(seat) if action.name == "choose" else None
    return f"?{question.id}" if question else tag(action.name)


def back_button(game: LoadedGame, seat: SeatId) -> Button:
    return Button("Back", str(token(game, seat, "panel")))


def owed(game: LoadedGame, seat: SeatId) -> list[Text]:
    waiting = game.waiting()
    clock = next((clock for clock in clocks.running(game) if clock.seat == seat), None)
    due = clock and clocks.deadline(game, clock)
    by_when = text(" Deadline {}.", Moment(int(due + game.lost))) if due else ""
    lines = [text("The game is paused: no deadline runs and no stand-in moves.")] if game.meta.paused else []
    if question := game.current.question_for(seat):
        return [
            *lines,
            text("**Your answer is needed.**{}", by_when),
            question.ask.prompt(game.seen_by(seat), seat),
        ]
    if seat in waiting:
        return [*lines, text("**It is your turn.**{}", by_when)]
    if waiting:
        return [*lines, text("Waiting for {}.", series(map(game.current.seat, waiting)))]
    return lines


def panel(ctx: Context, game: LoadedGame, seat: SeatId, lead: Sequence[Piece] = (), page: int = 0) -> Reply:
    seen, assignment = game.seen_by(seat), game.meta.seats[seat]
    title = text("{} · Round {}", seen.seat(seat), seen.round) if seen.round else text("{}", seen.seat(seat))
    if game.over:
        return Reply(
            ctx.page(game.people, ("", lead), ("Game over", posting.closing_lines(game))), in_place=True
        )
    actions = legal.open_actions(seen, seat)
    notes = [(action, action.note(seen, seat)) for action in actions if action.note]
    body = [
        *owed(game, seat),
        *_situation(game, seat),
        *(text("**{}** {}", action.title, note) for action, note in notes if note),
        *([text("Queued for your next turn: {}", assignment.queued)] if assignment.queued else []),
        *([text("Your words are ready, and go out with your next move.")] if assignment.draft else []),
    ]
    mail = [item.text for item in game.member(game.actor).inbox if item.text not in game.changes.unread]
    blocks: list[Block] = [("", lead), ("For your eyes", mail), (title, body)]
    rows = [*_action_rows(game, seat, actions, page), _tools(game, seat)]
    return Reply(ctx.page(game.people, *blocks), rows=rows, in_place=True)


def _situation(game: LoadedGame, seat: SeatId) -> Sequence[Piece]:
    if not game.current.started:
        return posting.lobby_lines(game)
    if seat == GM and not any(action.seatless for action in game.ruleset.actions):
        return [
            game.ruleset.headline(game.seen_by(seat)),
            text("You hold no seat. `/help` lists the GM's commands."),
        ]
    return game.ruleset.panel(game.seen_by(seat), seat)


def _action_rows(game: LoadedGame, seat: SeatId, actions: list[Action], page: int) -> list[Row]:
    rows: list[Row] = []
    if actions and actions[0].name == "choose" and not actions[0].params[0].is_typed:
        answer, *actions = actions
        picks = Picks(action_key(game, seat, answer))
        picker = ParamPicker(game.seen_by(seat), seat, answer, token(game, seat, "act"), picks)
        rows.append(picker.rows(back_button(game, seat))[0])
    if len(actions) > MOST_BUTTONS:
        options, more = page_of([Option(action_key(game, seat, a), a.title, a.help) for a in actions], page)
        rows.append(Menu(str(token(game, seat, "pick", page)), "Choose an action", options + more))
        actions = [action for action in actions if action.name == "done"]
    buttons = [
        Button(
            action.title,
            str(token(game, seat, "act", Picks(action_key(game, seat, action)))),
            "success" if action.name == "done" else "primary",
        )
        for action in actions
    ]
    return rows + [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def _tools(game: LoadedGame, seat: SeatId) -> list[Button]:
    if not game.current.started:
        return [command_button("Start", game.id, "game start"), command_button("Help", game.id, "help")]
    posted = [entry for entry, _, _ in game.changes.entries if entry.person == game.actor and entry.ends_turn]
    buttons = [Button("Add words", str(Token("words", game.id, posted[-1].number if posted else 0)))]
    if game.meta.undoable == game.meta.head == game.member(game.actor).last_move:
        buttons.append(Button("Undo", str(token(game, seat, "undo"))))
    if game.ruleset.preset_kinds and seat != GM:
        buttons.append(Button("Standing orders", str(token(game, seat, "orders"))))
    return [*buttons, command_button("Map", game.id, "map"), command_button("My sheet", game.id, "sheet")]


def after_move(ctx: Context, game: LoadedGame, seat: SeatId) -> Reply:
    """The result of the caller's move, then their panel if there is more for them to do."""
    own = [
        entry for entry, _, _ in game.changes.entries if entry.person == game.actor and entry.by == "player"
    ]
    posted = [number for post in game.changes.posts for number in post.entries]
    # The local table prints a post straight after the reply, so there it would be said twice.
    unseen = [entry for entry in own if not (ctx.local and entry.number in posted)]
    lines: list[Piece] = []
    for entry in unseen:
        for event in entry.events:
            if event.kind == "heading":
                break
            lines += [event.text] if event.audience is None else []
    private = [*game.changes.unread, *(line for person, line in game.changes.mail if person == game.actor)]
    lines += [text("🔒 {}", line) for line in private]
    if game.over or seat in game.waiting() or not any(entry.number in posted for entry in own):
        return panel(ctx, game, seat, lines or ["Done."])
    if not any(entry.ends_turn for entry in own) and not game.waiting():
        return Reply(
            ctx.page(game.people, ("", lines or ["Done."])),
            rows=[[back_button(game, seat), *_tools(game, seat)[:2]]],
            in_place=True,
        )
    done = [*lines, text("Posted. {}", next(iter(owed(game, seat)), ""))]
    return Reply(ctx.page(game.people, ("", done)), rows=[_tools(game, seat)], in_place=True)


def command_line(game: LoadedGame, move: Order) -> str:
    name = move.action if move.action in ("done", "choose") else f"{game.ruleset.name} {move.action}"
    action = next((action for action in game.ruleset.actions if action.name == move.action), None)
    names = [param.name for param in action.params] if action else list(move.args)
    options = (f"{name}:{move.args[name]}".replace("\n", "\\n") for name in names if name in move.args)
    return " ".join((f"/{name}", *options))


def command_lines(game: LoadedGame, seat: SeatId) -> list[str]:
    """Complete commands that the caller may issue now."""
    if game.over:
        return []
    lines = [command_line(game, move) for move in legal.offered_moves(game.seen_by(seat), seat)]
    if game.actor in game.meta.gms:
        if not game.current.started and len(game.current.seats) >= game.ruleset.players_needed(game.current):
            lines.append("/game start")
        unmanned = [waited for waited in game.waiting() if not game.person_at(waited)]
        lines += [f"/gm skip player:{waited}" for waited in unmanned] + ["/gm resume"] * bool(
            game.meta.paused
        )
    return lines
