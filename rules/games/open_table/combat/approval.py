"""Players' results that wait for the GM's tap. The table plays on meanwhile."""

from typing import ClassVar

from rules.games.open_table.combat import reactions
from rules.games.open_table.combat.keys import FightTopic
from rules.games.open_table.combat.resolving import effects, telling
from rules.games.open_table.combat.resolving.plans import Plan
from rules.games.open_table.combat.resolving.telling import Result
from rules.games.open_table.rules.cast import facts
from rules.games.open_table.rules.questions import Asked
from rules.games.open_table.rules.sheet import fields, hit_points
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.fights import Effect
from rules.games.open_table.upkeep import conditions, health
from rules.kit import GM, GameOption, Option, Piece, SeatId, Text, UserText, join, order, text

OPTION = GameOption("approval", "Whether what players' actions do waits for the GM's tap")
MOST_WAITING = 5  # For one player.
APPROVE, REJECT, APPROVE_ALL = "Approve", "Reject", "Approve all"


def is_on(g: TabletopGame) -> bool:
    return (g.state.fight_rules.approval or g.option(OPTION.name)) == "on"


def is_needed(g: TabletopGame, seat: SeatId) -> bool:
    return is_on(g) and not g.is_gm(seat) and bool(g.has_gm or g.gm_seats)


def too_many_waiting(g: TabletopGame, seat: SeatId) -> str | None:
    waiting = sum(isinstance(each.ask, Approval) and each.ask.caller == seat for each in g.questions)
    return (
        f"{waiting} of your results wait for the GM's approval already." if waiting >= MOST_WAITING else None
    )


def _sheet(g: TabletopGame, sheet_id: str) -> Character | None:
    return next((sheet for sheet in g.state.sheets if sheet.id == sheet_id), None)


def _amounts(effect: Effect) -> list[Piece]:
    named = ((effect.damage, "damage"), (effect.healing, "healed"), (effect.temp_hp, "Temp Hp"))
    return [text("**{}** {}", amount, what) for amount, what in named if amount]


class Approval(Asked, tag="Approval"):
    """`about` is the action's name. At the deadline it is approved, as it would be at any other table."""

    one_tap: ClassVar[str] = APPROVE
    drops_absent: ClassVar[bool] = False
    is_for_players: ClassVar[bool] = False
    user: str
    name: UserText  # The user's.
    effects: list[Effect]
    paid: list[tuple[UserText, int]]

    @property
    def title(self) -> Text:
        return text("**For approval** {}'s {}", self.name, self.about)

    @property
    def unanswered(self) -> str:
        return APPROVE

    def prompt(self, g: TabletopGame, seat: SeatId) -> Text:
        parts = (
            text("{}: {}", target.name, join([*_amounts(each), *(given.name for given in each.afflictions)]))
            for each in self.effects
            if (target := _sheet(g, each.target))
        )
        return join([self.title, *parts], " · ")

    def options(self, g: TabletopGame, seat: SeatId) -> list[Option]:
        waiting = sum(isinstance(each.ask, Approval) for each in g.questions)
        return [
            Option(APPROVE, note="The result applies", default=True),
            Option(REJECT, note="Nothing changes, and any cost is given back"),
            *([Option(APPROVE_ALL, note=f"All {waiting} that wait")] if waiting > 1 else []),
        ]

    def drop(self, t: TabletopMove, seat: SeatId) -> None:
        """A GM whose own character dies still has it to answer."""

    def cancel(self, t: TabletopMove) -> None:
        super().cancel(t)
        self._refund(t)

    def _refund(self, t: TabletopMove) -> None:
        if not (user := _sheet(t, self.user)):
            return
        if user.fight and self.about in user.fight.recharging:
            user.fight.recharging.remove(self.about)
        if any(each.spell == self.about for each in user.conditions):
            conditions.stop_concentrating(t, user)
        for name, count in self.paid:
            if (store := fields.named(user.fields, name)) and store.amount is not None:
                back = store.amount + count
                hit_points.change(user, store, min(back, max(store.most or back, store.amount)))

    def resolve(self, t: TabletopMove, answers: dict[SeatId, str]) -> None:
        [answer], user = answers.values(), _sheet(t, self.user)
        is_approved = answer != REJECT and user is not None
        t.log(
            "**{}** {}'s {}.",
            "Approved" if is_approved else "Rejected",
            self.name,
            self.about,
            topic=FightTopic.APPROVAL,
            subject=self.user,
            outcome="success" if is_approved else "failure",
            facts={"who": self.name, "face": facts.face(user) if user else "", "with": self.about},
        )
        if not (user and is_approved):
            self._refund(t)
            return
        for effect in self.effects:
            if target := _sheet(t, effect.target):
                told = [*_amounts(effect), *effects.apply(t, user, target, effect)]
                telling.effect(t, target, Result(told, told))
                health.announce(t)
        reactions.offer(t, [effect.roll for effect in self.effects])
        for question in t.questions if answer == APPROVE_ALL else ():
            if isinstance(question.ask, Approval):
                question.answers[question.seats[0]] = order("choose", option=APPROVE)


def ask(t: TabletopMove, seat: SeatId, plan: Plan, held: list[Effect]) -> None:
    prices = [plan.price, *([] if plan.extra.damage else [plan.extra.price])]
    paid = [(store.name, count) for price in prices for store, count in price.payments]
    question = Approval(seat, plan.line.name, False, plan.user.id, plan.user.name, held, paid)
    telling.note(t, text("That applies once the GM approves it"), plan.user.id)
    t.ask(GM if t.has_gm else min(t.gm_seats), question)
