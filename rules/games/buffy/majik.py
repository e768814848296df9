"""Majik rolls, for spells and searches alike."""

from collections.abc import Sequence

from rules.games.buffy import cast, hands
from rules.games.buffy.combat import sum_of
from rules.games.buffy.content import ARTIFACT, BASICS, MAJIK_CHANCE, Card
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn
from rules.kit import Piece, Roll, odds, plural


def boosts(g: BuffyGame, pawn: Pawn) -> list[Card]:
    return [card for card in hands.playable(g, pawn) if card.majik and card.deck != ARTIFACT]


def pool(g: BuffyGame, pawn: Pawn, declared: Sequence[Card] = (), bonus: int = 0) -> list[tuple[str, int]]:
    worn = [card for card in hands.playable(g, pawn) if card.majik and card.deck == ARTIFACT]
    extra = [("", bonus)] if bonus else []
    return [("", cast.profile(g, pawn).majik), *extra, *((c.name, c.majik) for c in (*declared, *worn))]


def size(dice: Sequence[tuple[str, int]]) -> int:
    return sum(count for _, count in dice)


def describe_odds(dice: int, need: int) -> str:
    chance = odds.percent(odds.at_least(need, dice, MAJIK_CHANCE))
    return f"{chance}: {plural(dice, 'die', 'dice')}, needing {need}"


def throw(t: BuffyTable, dice: int, subject: str, label: str = "Majik", by: str | None = None) -> Roll:
    return t.roll(
        "-".join(label.lower().replace(":", "").split()),
        label,
        dice,
        len(BASICS.majik_die),
        subject=subject,
        names=BASICS.majik_die,
        by=by,
    )


def successes(roll: Roll) -> int:
    return roll.shown.count(BASICS.success)


def attempt(
    t: BuffyTable, pawn: Pawn, what: Piece, need: int, declared: Sequence[Card], bonus: int = 0
) -> tuple[bool, int]:
    """Spends the declared cards and rolls. Gives the result, and the number of dice that failed."""
    dice = pool(t, pawn, declared, bonus)
    for card in declared:
        hands.discard(t, pawn, card.name)
    if any(source == pawn.artifact for source, _ in dice if source):
        hands.show(t, pawn.artifact)
    roll = throw(t, size(dice), pawn.id)
    made = successes(roll)
    verdict = "success" if made >= need else "failure"
    t.log("{}: Majik {} {}, {} of {} needed: {}.", what, sum_of(dice), roll, made, need, verdict)
    return made >= need, size(dice) - made
