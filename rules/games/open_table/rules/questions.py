"""What the GM asks of several players at once. None of it holds the game up."""

from collections.abc import Iterable
from typing import ClassVar

from rules.games.open_table.keys import DrawKey, EventTopic, RollKey
from rules.games.open_table.rules import parsing, rolling
from rules.games.open_table.state import TabletopGame, TabletopMove
from rules.kit import (
    GM,
    Ask,
    Meaning,
    Option,
    Piece,
    SeatId,
    Text,
    UserText,
    join,
    notation,
    plural,
    series,
    text,
)

ABSTAIN = "Abstain"
NO_ORDERS = "No orders"


class Asked(Ask):
    blocking: ClassVar[bool] = False
    drops_absent: ClassVar[bool] = True
    keeps_last_answer: ClassVar[bool] = True  # Of someone who is dropped.
    is_for_players: ClassVar[bool] = True
    beat: ClassVar[str]  # Of the event that asks it.
    caller: SeatId
    about: UserText
    blind: bool

    @property
    def title(self) -> Text:
        return text("{}", self.about)

    @property
    def unanswered(self) -> str:
        """What stands for someone who has not answered when time is up."""
        raise TypeError(f"{type(self).__name__} must define unanswered")

    def default(self, g: TabletopGame, seat: SeatId) -> str:
        return self.unanswered

    def may_change(self, g: TabletopGame, seat: SeatId) -> bool:
        return True

    def drop(self, t: TabletopMove, seat: SeatId) -> None:
        question = next(question for question in t.questions if question.ask is self)
        if seat not in question.seats or (seat in question.answers and self.keeps_last_answer):
            return
        question.seats.remove(seat)
        question.answers.pop(seat, None)
        t.aside(
            "{} · {} is left out of it.",
            self.title,
            t.seat(seat),
            topic=EventTopic.QUESTION_CLOSED,
            weight="routine",
            beat="dropped",
            facts={"to": t.seat(seat), "about": self.about},
        )
        t.post()
        if not question.seats:
            self.cancel(t)
        elif not question.unanswered:
            t.reveal(DrawKey.SEALED_ANSWERS)

    def cancel(self, t: TabletopMove) -> None:
        t.cancel(next(question for question in t.questions if question.ask is self))
        t.log("{} · Cancelled.", self.title, topic=EventTopic.QUESTION_CLOSED, facts={"about": self.about})

    def publish(self, t: TabletopMove, topic: EventTopic, lines: Iterable[tuple[Text, Meaning]]) -> None:
        """Each line has `topic`, unless its own meaning names another."""
        aside = " · The results are for the GM's eyes alone." if self.blind else ""
        t.log(
            "{}{}",
            self.title,
            aside,
            topic=topic,
            # An open vote's card is named after its result.
            weight="routine" if topic == EventTopic.VOTE_RESULT and not self.blind else "normal",
            beat="blind" if self.blind else "all",
            facts={"who": t.seat(GM), "about": self.about},
        )
        for line, own in lines:
            meaning = Meaning(topic=topic) | own
            if self.blind:
                t.tell(list(dict.fromkeys([self.caller, GM])), "{}", line, **meaning)
            else:
                t.log("{}", line, **meaning)


def leave_out(t: TabletopMove, seats: Iterable[SeatId]) -> None:
    for seat in seats:
        for question in list(t.questions):
            question.ask.drop(t, seat)


class SealedQuestion(Asked, tag="SealedOrders"):
    free: ClassVar[bool] = True
    beat: ClassVar[str] = "sealed"

    @property
    def title(self) -> Text:
        return text("**Sealed orders** {}", self.about)

    @property
    def unanswered(self) -> str:
        return NO_ORDERS

    def prompt(self, g: TabletopGame, seat: SeatId) -> Text:
        reader = "Only the GM will read them." if self.blind else "They are shown when all are in."
        return text("{} · Write yours with `/choose`. {}", self.title, reader)

    def options(self, g: TabletopGame, seat: SeatId) -> list[Option]:
        return [Option(NO_ORDERS, default=True)]

    def resolve(self, t: TabletopMove, answers: dict[SeatId, str]) -> None:
        lines = [
            (
                text("**{}** {}", t.seat(seat), answer),
                Meaning(
                    subject=seat,
                    beat="none" if answer == NO_ORDERS else "",
                    facts={"who": t.seat(seat), "orders": answer},
                ),
            )
            for seat, answer in answers.items()
        ]
        self.publish(t, EventTopic.SEALED_RESULT, lines)


class Vote(Asked, tag="Vote"):
    keeps_last_answer: ClassVar[bool] = False
    beat: ClassVar[str] = "vote"
    choices: list[UserText]
    anonymous: bool

    @property
    def title(self) -> Text:
        return text("**Vote** {}", self.about)

    @property
    def unanswered(self) -> str:
        return ABSTAIN

    def prompt(self, g: TabletopGame, seat: SeatId) -> Text:
        reader = "Nobody" if self.anonymous else "Only the GM" if self.blind else "Everyone"
        return text("{} · {} will see how you voted.", self.title, reader)

    def options(self, g: TabletopGame, seat: SeatId) -> list[Option]:
        return [*map(Option, self._ballot()), Option(ABSTAIN, default=True)]

    def _ballot(self) -> list[str]:
        return list(parsing.by_name((choice, choice) for choice in self.choices if choice != ABSTAIN))

    def resolve(self, t: TabletopMove, answers: dict[SeatId, str]) -> None:
        voters = {
            choice: [t.seat(seat) for seat, answer in answers.items() if answer == choice]
            for choice in (*self._ballot(), ABSTAIN)
        }
        cast = sorted((choice for choice in self._ballot() if voters[choice]), key=lambda c: -len(voters[c]))
        lines = [
            text(
                "**{}** {}{}",
                choice,
                plural(len(voters[choice]), "vote"),
                "" if self.anonymous else text(": {}", join(voters[choice])),
            )
            for choice in (*cast, ABSTAIN)
            if voters[choice]
        ]
        leaders = [choice for choice in cast if len(voters[choice]) == len(voters[cast[0]])]
        verdict = (
            text("A tie between {}", series(leaders)) if len(leaders) > 1 else join(leaders or ["No votes"])
        )
        count = plural(len(voters[cast[0]]) if cast else 0, "vote")
        result = Meaning(
            weight="major",
            outcome="mixed" if len(leaders) > 1 else "",
            beat="" if cast else "none",
            facts={"choice": series(leaders), "count": count, "face": ""},
        )
        tallies = [(line, Meaning(weight="routine", beat="tally", facts={"tally": line})) for line in lines]
        self.publish(t, EventTopic.VOTE_RESULT, [*tallies, (text("**Result** {}.", verdict), result)])


class RollCall(Asked, tag="RollCall"):
    """`about` is the dice, with any label."""

    one_tap: ClassVar[str] = "Roll"
    beat: ClassVar[str] = "roll-call"

    @property
    def title(self) -> Text:
        return text("**Roll call** {}", self.about)

    @property
    def unanswered(self) -> str:
        return "Roll"

    def prompt(self, g: TabletopGame, seat: SeatId) -> Text:
        return text("{}{}", self.title, " · Only the GM will see the result." if self.blind else "")

    def options(self, g: TabletopGame, seat: SeatId) -> list[Option]:
        if not rolling.is_single(f"adv {notation.as_stored(self.about)}"):
            return [Option("Roll", default=True)]
        return [Option("Roll", default=True), Option("Advantage"), Option("Disadvantage")]

    def may_change(self, g: TabletopGame, seat: SeatId) -> bool:
        return len(self.options(g, seat)) > 1

    def resolve(self, t: TabletopMove, answers: dict[SeatId, str]) -> None:
        lines, notes, dice = [], list[Text](), notation.as_stored(self.about)
        for seat, answer in answers.items():
            edge = {"Advantage": "adv ", "Disadvantage": "dis "}.get(answer, "")
            sheet = t.state.sheet(seat)
            reader = self.caller if self.blind else None
            try:
                rolled = rolling.roll_for(
                    t, sheet, edge + dice, RollKey.ROLL_CALL, "Roll call", blind_for=reader
                )
            except notation.OverBudget:
                rolled = rolling.Rolled(
                    None, text("has not rolled, as that is too much at once. Use `/roll`.")
                )
            line = text("**{}** {}{}", sheet.name, f"({answer.lower()}) " if edge else "", rolled.line)
            told: dict[str, Piece] = {"who": sheet.name, "roll": rolled.brief or rolled.line}
            told["edge"] = f", with {answer.lower()}" if edge else ""
            lines.append(
                (line, Meaning(subject=seat, beat="unrolled" if rolled.total is None else "", facts=told))
            )
            notes += rolled.notes
        lines += [
            (note, Meaning(topic=EventTopic.DICE_NOTE, weight="routine", facts={"note": note}))
            for note in dict.fromkeys(notes)
        ]
        self.publish(t, EventTopic.ROLL_CALL_RESULT, lines)
