"""Majik rolls, for spells and searches alike."""

from collections.abc import Mapping, Sequence

from rules.games.buffy.content.basics import BASICS, MAJIK_CHANCE
from rules.games.buffy.content.cards import ARTIFACT, Card
from rules.games.buffy.hooks import BuffyGame, BuffyMove
from rules.games.buffy.keys import EventTopic, RollKey
from rules.games.buffy.rules import facts, pawns
from rules.games.buffy.rules.cards import artifacts, hands
from rules.games.buffy.state import Pawn
from rules.kit import Piece, Roll, SeatId, odds, plural
from rules.kit.sums import Pool


def boosts(g: BuffyGame, pawn: Pawn) -> list[Card]:
    return [card for card in hands.playable(g, pawn) if card.majik and card.deck != ARTIFACT]


def pool(g: BuffyGame, pawn: Pawn, declared: Sequence[Card] = (), bonus: int = 0) -> Pool:
    worn = [card for card in hands.playable(g, pawn) if card.majik and card.deck == ARTIFACT]
    from_cards = [(card.name, card.majik) for card in (*declared, *worn)]
    return Pool(("", pawns.profile(g, pawn).majik), ("", bonus), *from_cards, each=MAJIK_CHANCE)


def most_dice(g: BuffyGame, pawn: Pawn) -> int:
    """With every bonus card spent."""
    return pool(g, pawn, boosts(g, pawn)).total


def describe_odds(dice: Pool, need: int) -> str:
    return f"{odds.percent(dice.chance(need))}: {plural(dice.total, 'die', 'dice')}, needing {need}"


def roll_dice(
    t: BuffyMove, key: RollKey, label: str, dice: int, subject: str, by: SeatId | None = None
) -> Roll:
    return t.roll(key, label, dice, len(BASICS.majik_die), subject=subject, names=BASICS.majik_die, by=by)


def successes(roll: Roll) -> int:
    return roll.shown.count(BASICS.success)


def attempt(
    t: BuffyMove,
    pawn: Pawn,
    topic: EventTopic,
    what: Piece,
    told: Mapping[str, Piece],
    need: int,
    declared: Sequence[Card],
    bonus: int = 0,
) -> tuple[bool, int]:
    """Spends the declared cards and rolls. Gives the result, and the number of dice that failed."""
    dice = pool(t, pawn, declared, bonus)
    for card in declared:
        hands.discard(t, pawn, card.name)
    if any(source == pawn.artifact for source, _ in dice.terms if source):
        artifacts.show(t, pawn.artifact)
    roll = roll_dice(t, RollKey.MAJIK, "Majik", dice.total, pawn.id)
    made = successes(roll)
    worked = made >= need
    t.log(
        "{}: Majik {} {}, {} of {} needed: {}.",
        *(what, dice, roll, made, need, "success" if worked else "failure"),
        topic=topic,
        subject=pawn.id,
        outcome="success" if worked else "failure",
        weight="routine" if worked else "normal",
        facts=facts.about(
            t, pawn, using=facts.using(declared), made=plural(made, "success", "successes"), need=need, **told
        ),
    )
    return worked, dice.total - made
