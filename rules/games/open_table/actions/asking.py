"""Calling for rolls, votes and sealed orders."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.games.open_table.content import pack
from rules.games.open_table.keys import DrawKey, EventTopic
from rules.games.open_table.rules import guards, parsing, rolling
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits import old_lists
from rules.games.open_table.rules.questions import Asked, RollCall, SealedQuestion, Vote
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, UserText, action, find, order, quote, series
from rules.kit.guards import Guard, only_if, requires

MOST_OPEN = 5
MOST_CHOICES = 50
WHO = who_param("Who answers; all players if left out", people.players)
BLIND = Param("blind", "Show the results to the GM alone", kind=Kind.FLAG, required=False)


_may_ask: Guard[TabletopGame, SeatId] = requires(
    only_if(
        lambda g, _: sum(question.ask.is_for_players for question in g.questions) < MOST_OPEN,
        f"{MOST_OPEN} questions are open already. /table close ends one.",
    ),
    guards.a_player_in_play,
)


def _ask(t: TabletopMove, question: Asked, who: Sequence[str]) -> None:
    sheets = people.picked_or_in_play(people.players(t), who)
    t.log(
        "{}",
        question.title,
        topic=EventTopic.QUESTION_ASKED,
        beat=question.beat,
        facts={"about": question.about},
    )
    blind = " Only the GM will see the results." if question.blind else ""
    t.aside(
        "For {}.{}",
        people.names(sheets),
        blind,
        topic=EventTopic.QUESTION_ASKED,
        subject=people.subject(sheets),
        beat="for",
        facts={"to": people.names(sheets), "blind": blind},
    )
    if busy := [sheet.name for sheet in sheets if t.question_for(sheet.id)]:
        t.aside(
            "An earlier question comes first for {}.",
            series(busy),
            topic=EventTopic.QUESTION_ASKED,
            weight="routine",
            beat="queued",
            facts={"to": series(busy)},
        )
    t.ask([sheet.id for sheet in sheets], question)
    t.post()


def _npcs_by_name(g: TabletopGame, seat: SeatId) -> dict[str, list[Character]]:
    """`Everyone` is the players, as it is for a vote."""
    npcs = people.targets([sheet for sheet in people.npcs(g, seat) if not sheet.hidden])
    return {name: sheets for name, sheets in npcs.items() if name != "Everyone"}


def _called(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    players = list(people.options(people.players(g), seat))
    taken = [option.value for option in players]
    return players + [Option(name) for name in _npcs_by_name(g, seat) if name not in taken]


@action(
    "call",
    "Call for a roll. Each answers with a tap; the results are one post",
    Param("dice", "Such as 1d20+@Dex Stealth", ("1d20", "1d20+@Dex Stealth"), kind=Kind.TEXT),
    replace(WHO, help="The players if left out. NPCs roll at once", options=_called),
    BLIND,
    blocked_reason=_may_ask,
    label="Call for a roll",
    anytime=True,
    gm=True,
)
def call(t: TabletopMove, seat: SeatId, dice: UserText, who: Sequence[str] = (), blind: bool = False) -> None:
    players, others = people.players(t), _npcs_by_name(t, seat)
    asked = [name for name in who if name in people.targets(players)]
    npcs = list({sheet.id: sheet for name in who if name not in asked for sheet in others[name]}.values())
    if check := rolling.check_named(t, seat, players if asked or not npcs else npcs, dice):
        dice = UserText(check)
    elif dice.replace(" ", "").isalpha() and not rolling.is_single(dice):
        raise Refusal(
            f"{quote(dice)} is neither dice nor a number on those sheets. Give dice, such as 1d20+@Dex Stealth."
        )
    rolling.check_for_sheets(
        t, dice, len(people.picked_or_in_play(players, asked)) if asked or not npcs else 1
    )
    question = RollCall(seat, dice, blind)
    if npcs:
        question.resolve(t, {sheet.id: question.unanswered for sheet in npcs})
    if asked or not npcs:
        _ask(t, question, asked)


@action(
    "vote",
    "Hold a sealed vote",
    Param("question", "What is decided", ("Do we press on?", "Who leads?"), kind=Kind.TEXT),
    Param(
        "options",
        "With commas, or players. Left out: Yes, No",
        ("Left, Right", "players"),
        kind=Kind.TEXT,
        required=False,
        longest=1000,
    ),
    WHO,
    BLIND,
    Param("anonymous", "Show only the count", kind=Kind.FLAG, required=False),
    blocked_reason=_may_ask,
    label="Hold a vote",
    anytime=True,
    gm=True,
)
def vote(
    t: TabletopMove,
    seat: SeatId,
    question: UserText,
    options: str = "",
    who: Sequence[str] = (),
    blind: bool = False,
    anonymous: bool = False,
) -> None:
    choices: list[UserText] = []
    listed = options or ("players" if re.match(r"whom?\b", question, re.I) else "Yes, No")
    for entry in old_lists.entries(listed) if t.is_old_move else parsing.entries(listed):
        if entry.casefold() == "players":
            choices += [sheet.name for sheet in people.players(t) if people.in_play(sheet)]
        else:
            choices.append(parsing.name_of(entry, pack.LONGEST_CARD))
    if len(choices) > MOST_CHOICES:
        raise Refusal(f"A vote has at most {MOST_CHOICES} options, and that is {len(choices)}.")
    _ask(t, Vote(seat, question, blind, choices, anonymous), who)


@action(
    "sealed",
    "Ask for sealed orders, revealed together",
    Param("question", "What you ask", ("What do you do?",), kind=Kind.TEXT),
    WHO,
    BLIND,
    blocked_reason=_may_ask,
    label="Ask for sealed orders",
    aliases=("sealed orders",),
    anytime=True,
    gm=True,
)
def sealed(
    t: TabletopMove, seat: SeatId, question: UserText, who: Sequence[str] = (), blind: bool = False
) -> None:
    _ask(t, SealedQuestion(seat, question, blind), who)


def _open(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    return [
        Option(str(number), str(question.ask.title)[:90]) for number, question in enumerate(g.questions, 1)
    ]


@action(
    "close",
    "End a vote, call or sealed orders now",
    Param("question", "Which; the oldest if left out", _open, required=False),
    Param("cancel", "Drop it, and show nothing", kind=Kind.FLAG, required=False),
    blocked_reason=only_if(lambda g, _: g.questions, "No vote, roll call or sealed orders are open."),
    label="Close a question",
    anytime=True,
    gm=True,
)
def close(t: TabletopMove, seat: SeatId, question: str = "", cancel: bool = False) -> None:
    oldest = max(t.questions, key=lambda each: each.ask.is_for_players)
    closing = t.questions[int(question) - 1] if question else oldest
    t.post()
    if cancel:
        closing.ask.cancel(t)
        return
    t.reveal(DrawKey.SEALED_ANSWERS)
    silent = series(map(t.seat, closing.unanswered))
    t.aside(
        "Closed early, so the default stands for {}.",
        silent,
        topic=EventTopic.QUESTION_CLOSED,
        beat="early",
        facts={"to": silent},
    )
    for late in closing.unanswered:
        closing.answers[late] = order("choose", option=closing.ask.default(t, late))


def _answered(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    changeable = g.changeable(seat)
    return [
        replace(option, note=question.answers[seat].args.get("option", "")[:90])
        for option, question in zip(_open(g, seat, args), g.questions, strict=True)
        if question in changeable
    ]


def _answers(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    return g.questions[int(args["question"]) - 1].ask.options(g, seat) if "question" in args else []


def _is_beyond_choose(g: TabletopGame, seat: SeatId) -> str | None:
    if not (changeable := g.changeable(seat)):
        return "You have no answer to a question that is still open."
    return "/choose changes your answer." if changeable == [g.question_to_answer(seat)] else None


@action(
    "change",
    "Change an answer, while several questions are open",
    Param("question", "Which", _answered),
    Param("answer", "Your new answer", _answers, kind=Kind.TEXT, longest=1000),
    blocked_reason=_is_beyond_choose,
    label="Change an answer",
    anytime=True,
    by_bots=False,
)
def change(t: TabletopMove, seat: SeatId, question: str, answer: UserText) -> None:
    asked = t.questions[int(question) - 1]
    meant = answer if asked.ask.free else find(answer, asked.ask.options(t, seat), "answer")
    asked.answers[seat] = order("choose", option=meant)
    t.notice(seat, "{} · Your new answer, **{}**, is sealed until everyone's is in.", asked.ask.title, meant)
