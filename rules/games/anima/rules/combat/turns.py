"""A fighter's turn: how it opens, its one action, and the extra one that a token buys."""

from rules.games.anima.keys import DrawKey, EventTopic, RollKey
from rules.games.anima.rules import foes, roster
from rules.games.anima.rules.combat import powers, strikes
from rules.games.anima.state import Fighter, Foe, Hero, StoryGame, StoryMove
from rules.kit import GM, SeatId

CRAZY_UP_TO = 2


def can_act_again(g: StoryGame, fighter: Fighter) -> bool:
    if fighter.actions_taken != 1 or not fighter.awesome:
        return False
    return bool(fighter.strike or powers.usable(g, fighter))


def is_spent(g: StoryGame, fighter: Fighter) -> bool:
    return roster.is_out(g, fighter) or (fighter.actions_taken > 0 and not can_act_again(g, fighter))


def take_action(t: StoryMove, fighter: Fighter) -> None:
    if fighter.actions_taken:
        fighter.awesome -= 1
        t.log(
            "**Awesome** {} spends a token to act again.",
            fighter,
            topic=EventTopic.AWESOME,
            subject=fighter.id,
            weight="routine",
            facts={"who": fighter},
        )
    fighter.actions_taken += 1
    if isinstance(fighter, Hero):
        fighter.has_played = True


def spend_no_action(t: StoryMove, seat: SeatId, *, post: bool = True) -> None:
    """A `/do` line that stops at a free move must not go on to throw the turn away."""
    if post:
        t.post()
    if seat == GM or not t.state.hero(seat).actions_taken:
        t.keep_turn_open(seat, "that was free, so your turn is still open.")


def suffer_poison(t: StoryMove, fighter: Fighter) -> None:
    if "Poisoned" not in fighter.conditions:
        return
    fighter.action = max(0, fighter.action - 1)
    if fighter.action:
        t.log(
            "**Poisoned** {} loses an action die (now {}).",
            fighter,
            fighter.action,
            topic=EventTopic.POISON,
            subject=fighter.id,
            outcome="failure",
            weight="routine",
            facts={"who": fighter, "left": fighter.action},
        )
    else:
        fighter.conditions.remove("Poisoned")
        t.log(
            "**Poisoned** {} has no action dice left, and the poison is spent.",
            fighter,
            topic=EventTopic.POISON,
            subject=fighter.id,
            outcome="mixed",
            facts={"who": fighter},
        )


def open_foe_turn(t: StoryMove, foe: Foe) -> None:
    """A vulnerability may take the turn out of the GM's hands."""
    alone = len(t.state.foes) > 1 and not roster.allies(t, foe)
    if foe.vulnerability == "Cowardice" and (alone or roster.wounds_left(t, foe) == 1):
        foes.reveal(t, foe)
        foe.fled = True
        t.log(
            "**Flight** {} runs, and is out.",
            foe,
            topic=EventTopic.FLIGHT,
            subject=foe.id,
            outcome="failure",
            facts={"who": foe},
        )
        return
    suffer_poison(t, foe)
    if foe.vulnerability == "Crazy":
        _roll_for_crazy(t, foe)


def _roll_for_crazy(t: StoryMove, foe: Foe) -> None:
    foes.reveal(t, foe)
    roll = t.roll(RollKey.CRAZY, "Crazy", 1, by=foe.seat, subject=foe.id)
    if roll.total > CRAZY_UP_TO:
        t.aside(
            "Crazy: {} {} keeps its head.",
            foe,
            roll,
            topic=EventTopic.CRAZY,
            subject=foe.id,
            outcome="success",
            weight="routine",
            facts={"who": foe},
        )
        return
    foe.done = True
    t.log(
        "**Crazy** {} {} {}.",
        foe,
        roll,
        "lashes out" if foe.strike else "loses its turn",
        topic=EventTopic.CRAZY,
        subject=foe.id,
        outcome="failure",
        facts={"who": foe, "does": "strikes at random" if foe.strike else "loses the turn"},
    )
    if foe.strike:
        target = t.pick([*roster.enemies(t, foe), *roster.allies(t, foe)], DrawKey.CRAZY_TARGET)
        strikes.strike(t, strikes.Plan(foe, [target], roster.strike_dice(t, foe)))
