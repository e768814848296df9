"""The private panel: its buttons and menus, and what follows a move."""

from collections.abc import Sequence
from itertools import takewhile

from bot.commands.framework.reply import Reply
from bot.commands.panel.param_picker import ParamPicker, Picks, page_of
from bot.documents.blocks import (
    Card,
    Controls,
    Divider,
    Document,
    Paragraph,
    Part,
    TextBlock,
    paragraphs,
    section,
)
from bot.documents.controls import Button, Menu, Row, Style
from bot.documents.inline import Inline
from bot.documents.panel import action_blocks, mail_blocks, not_in_panel, owed, panel_card
from bot.documents.story import story_lines
from bot.documents.story.scenes import scenes
from bot.documents.story.telling import Telling
from bot.documents.tokens import Token, command_button, map_buttons, tag
from bot.referee import advice, lobby, posting, silence
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, move_number
from rules.engine import GM, Action, Option, Order, SeatId, Text, legal, text

MOST_BUTTONS = 15


def token(game: LoadedGame, seat: SeatId, verb: str, detail: object = "") -> Token:
    return Token(verb, game.id, game.meta.seats[seat].stamp, str(detail))


def action_key(game: LoadedGame, seat: SeatId, action: Action) -> str:
    """An answer's key holds its question's id, so that it can never answer a later one."""
    question = game.current.question_for(seat) if action.name == "choose" else None
    return f"?{question.id}" if question else tag(action.name)


def back_button(game: LoadedGame, seat: SeatId) -> Button:
    return Button("Back", str(token(game, seat, "panel")))


def may_suggest(game: LoadedGame, seat: SeatId) -> bool:
    return advice.gives_hints(game) and seat in game.waiting()


def may_plan_ahead(game: LoadedGame, seat: SeatId) -> bool:
    has_turns = game.current.started and not (game.over or game.ruleset.is_endless(game.current))
    return game.ruleset.has_stand_in and has_turns and seat != GM and not game.phase


def panel(
    game: LoadedGame, seat: SeatId, lead: Sequence[Inline] = (), page: int = 0, suggested: Sequence[Part] = ()
) -> Reply:
    """With `suggested` turns, every other move is a tap away."""
    return _panel(game, seat, paragraphs(lead), page, suggested)


def _panel(
    game: LoadedGame,
    seat: SeatId,
    lead: Sequence[TextBlock],
    page: int = 0,
    suggested: Sequence[Part] = (),
    said: Sequence[Text] = (),
) -> Reply:
    if game.over:
        return screen(game, [*lead, *section("Game over", posting.closing_lines(game))], [])
    shortcuts = _shortcuts(game, seat)
    if suggested:
        card = panel_card(game, seat, [Divider(), *suggested], said)
        done = [action for action in game.ruleset.actions if shortcuts and action.name == "done"]
        if row := _buttons(game, seat, _open(game, seat, shortcuts + done), "secondary"):
            card.blocks.append(Controls([row]))
        first = [
            Button("Other moves", str(token(game, seat, "panel"))),
            command_button("Say", game.id, "say"),
        ]
    else:
        actions = legal.open_actions(game.seen_by(seat), seat)
        rows = _action_rows(game, seat, actions, page, shortcuts)
        card = panel_card(game, seat, action_blocks(game, seat, actions, rows), said)
        suggests = may_suggest(game, seat) or (shortcuts and game.meta.hints and seat in game.waiting())
        first = [Button("Suggestions", str(token(game, seat, "suggest")))] if suggests else []
    card.blocks.append(Controls(_tool_rows(game, seat, first, with_presets=not suggested)))
    news: list[Part] = [*lead, *mail_blocks(game, seat)]
    return Reply(Document([*([Card([], news)] if news else []), card], game.people), in_place=True)


def screen(game: LoadedGame, blocks: Sequence[Part], rows: list[Row]) -> Reply:
    seat = game.seat_of(game.actor)
    story = game.ruleset.story()
    colour = story.face(game.current.seat(seat).character).colour if seat and seat != GM else story.colour
    return Reply(Document([Card([], [*blocks, Controls(rows)], colour)], game.people), in_place=True)


def _shortcuts(game: LoadedGame, seat: SeatId) -> list[Action]:
    names = game.ruleset.shortcuts(game.seen_by(seat), seat) if game.current.started else ()
    return [action for action in game.ruleset.actions if action.name in names]


def _open(game: LoadedGame, seat: SeatId, actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if not legal.why_not(game.seen_by(seat), seat, action)]


def _buttons(game: LoadedGame, seat: SeatId, actions: Sequence[Action], style: Style) -> list[Button]:
    return [
        Button(
            action.title,
            str(token(game, seat, "act", Picks(action_key(game, seat, action)))),
            "secondary" if action.name == "done" else style,
        )
        for action in actions
    ]


def _action_rows(
    game: LoadedGame, seat: SeatId, actions: list[Action], page: int, shortcuts: Sequence[Action]
) -> list[Row]:
    rows: list[Row] = []
    if actions and actions[0].name == "choose" and not actions[0].params[0].is_typed:
        answer, *actions = actions
        picks = Picks(action_key(game, seat, answer))
        picker = ParamPicker(game.seen_by(seat), seat, answer, token(game, seat, "act"), picks)
        rows.append(picker.rows(back_button(game, seat))[0])
    if len(actions) > MOST_BUTTONS:
        options, more = page_of([Option(action_key(game, seat, a), a.title, a.help) for a in actions], page)
        rows.append(Menu(str(token(game, seat, "pick", page)), "Choose an action", options + more))
        actions = [action for action in actions if action.name == "done" or action in shortcuts]
    first = [action for action in actions if action in shortcuts]
    buttons = _buttons(game, seat, first, "primary")
    buttons += _buttons(
        game, seat, [a for a in actions if a not in first], "secondary" if first else "primary"
    )
    return rows + [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def _tool_rows(
    game: LoadedGame, seat: SeatId, first: list[Button], *, with_presets: bool = True
) -> list[Row]:
    if may_plan_ahead(game, seat):
        is_idle = seat not in game.waiting() and not game.meta.seats[seat].queued
        first = [
            *first,
            Button("Plan ahead", str(Token("ahead", game.id)), "primary" if is_idle else "secondary"),
        ]
    return [row for row in (first, _tools(game, seat, with_presets=with_presets)) if row]


def _tools(game: LoadedGame, seat: SeatId, *, with_presets: bool = True) -> list[Button]:
    if not game.current.started:
        return [command_button("Start", game.id, "game start"), command_button("Help", game.id, "help")]
    posted = [entry for entry in game.changes.entries if entry.person == game.actor and entry.ends_turn]
    words = Token("words", game.id, move_number(posted[-1].number) if posted else 0)
    is_mute = (game.phase and game.phase.secret) or silence.why_silent(game, seat)
    buttons = [] if is_mute else [Button("Add words", str(words))]
    if game.meta.undoable == game.meta.head == game.member(game.actor).last_move:
        buttons.append(Button("Undo", str(token(game, seat, "undo"))))
    if with_presets and game.ruleset.preset_kinds and seat != GM:
        buttons.append(Button("Standing orders", str(token(game, seat, "orders"))))
    buttons += map_buttons(
        game.id, has_map=Telling(game.meta.look).has_map or game.ruleset.shows_picture(game.current)
    )
    return [*buttons, command_button("My sheet", game.id, "sheet")]


def after_move(game: LoadedGame, seat: SeatId, suggested: Sequence[Part] = ()) -> Reply:
    """The result of the caller's move, then their panel if there is more for them to do."""
    own = [entry for entry in game.changes.entries if entry.person == game.actor and entry.by == "player"]
    posted = [number for post in game.changes.posts for number in post.entries]
    # Where a post comes with the reply, it would be said twice.
    unseen = [
        entry for entry in own if not (game.frontend.capabilities.posts_with_reply and entry.number in posted)
    ]
    lines = [line for entry in unseen for line in _own_result(game, entry)]
    unread = not_in_panel(game, seat, game.changes.unread)
    mail = [*unread, *(line for person, line in game.changes.mail if person == game.actor)]
    lines += paragraphs(map(story_lines.private, mail))
    has_more = seat in game.waiting() and not (game.phase and any(entry.ends_turn for entry in own))
    if game.over or has_more or not any(entry.number in posted and not entry.hidden for entry in own):
        reply = _panel(game, seat, lines or [Paragraph("Done.")], suggested=suggested, said=mail)
        reply.document.cards[-1].portrait = None  # The result needs its room, and an upload slows every move.
        return reply
    if not any(entry.ends_turn for entry in own) and not game.waiting():
        return screen(
            game, lines or [Paragraph("Done.")], [[back_button(game, seat), *_tools(game, seat)[:2]]]
        )
    done = Paragraph(text("Posted. {}", next(iter(owed(game, seat)), "")))
    return screen(game, [*lines, done], _tool_rows(game, seat, []))


def _own_result(game: LoadedGame, entry: Entry) -> list[TextBlock]:
    """What the move did, up to where another's turn begins."""
    telling = Telling(game.meta.look, brief=game.frontend.capabilities.details_on_tap)
    own = takewhile(lambda event: event.kind != "heading", entry.events)
    [scene] = scenes(((entry.number, event) for event in own if event.is_posted), telling, moments=False)
    return story_lines.body(telling, scene.told, scene.lead)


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
        if not game.current.started and not lobby.players_missing(game):
            lines.append("/game start")
        unmanned = [waited for waited in game.waiting() if not game.person_at(waited)]
        if not game.phase:
            lines += [f"/gm skip player:{waited}" for waited in unmanned]
        elif any(not game.meta.seats[waited].bot for waited in unmanned):
            lines.append("/gm skip")
        lines += ["/gm resume"] if game.paused else []
    return lines
