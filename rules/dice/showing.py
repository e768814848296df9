"""Lays a result out with its arithmetic, as fully as fits in a post."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.dice.limits import LARGEST
from rules.dice.pools import Face, Pool, Roller
from rules.dice.syntax import (
    COMPARISONS,
    Chain,
    Dice,
    Group,
    Node,
    Number,
    Part,
    Wrapped,
    dice_in,
    unwrapped,
    value_of,
    walk,
    with_bonus,
)
from rules.engine.errors import Refusal
from rules.engine.text import Faces, Piece, Quoted, Text, UserText, join, text

FACES_SHOWN = (1000, 100, 20, 5, 0)  # Of each group of dice, at each try to fit.


@dataclass
class Throw:
    """One repetition of one part."""

    part: Part
    node: Node
    pools: dict[Dice, Pool]
    total: int
    bare: bool
    divided_by_zero: bool
    capped: bool
    against: tuple[Node, int] | None  # The target, and what it came to.


def throw(part: Part, label: Piece, roller: Roller, *, bare: bool) -> Throw:
    pools: dict[Dice, Pool] = {}
    zero_divisors: list[Node] = []
    sides, is_capped = [], False
    for side in part.sides:
        own = {dice: Pool(dice, label, roller) for dice in dice_in(side)}
        node = _corrected(side, own.values())
        total = math.floor(value_of(node, {dice: pool.total for dice, pool in own.items()}, zero_divisors))
        sides.append((node, max(-LARGEST, min(total, LARGEST))))
        pools, is_capped = pools | own, is_capped or abs(total) > LARGEST
    (node, total), against = sides[0], sides[1] if part.target else None
    return Throw(part, node, pools, total, bare, bool(zero_divisors), is_capped, against)


def _corrected(node: Node, pools: Iterable[Pool]) -> Node:
    rolls = [pool.roll for pool in pools if not pool.takes_bonus]
    bonuses = {roll.bonus: roll.number for roll in rolls if roll.bonus is not None}
    if len(bonuses) > 1:
        numbers = " and ".join(f"#{number}" for number in bonuses.values())
        raise Refusal(f"Rolls {numbers} share one bonus, already corrected on the other. Override that one.")
    return with_bonus(node, next(iter(bonuses))) if bonuses else node


def lay_out(throws: Sequence[Throw], room: int) -> tuple[list[Text], bool]:
    """The lines, and whether anything was left out of them."""
    if len(throws) < room // 20 and sum(map(_least_size, throws)) <= room:
        longest = max((len(pool.faces) for each in throws for pool in each.pools.values()), default=0)
        for most in FACES_SHOWN:
            could_help = most < longest or most == FACES_SHOWN[0]
            if could_help and (lines := _if_they_fit(_lines(throws, most), room)):
                return lines, most != FACES_SHOWN[0]
    return [_totals_only(throws, room)], True


def _least_size(each: Throw) -> int:
    """What its operators and roll numbers take, however few faces are shown."""
    operators = sum(len(node.links) - 1 for node in walk(each.node) if isinstance(node, Chain))
    return len(" + 1") * operators + len("🎲 (#1)") * len(each.pools)


def _if_they_fit(lines: Iterator[Text], room: int) -> list[Text]:
    fitting = []
    for line in lines:
        room -= size(line) + 1
        if room < 0:
            return []
        fitting.append(line)
    return fitting


def size(piece: object) -> int:
    """Its length in Discord at the most, with marks and escapes."""
    if isinstance(piece, Text):
        return len(piece.form) - 2 * len(piece.args) + sum(map(size, piece.args))
    if isinstance(piece, Faces):
        return len(f"die `{piece.shown}` (#{piece.number}, {piece.mark})")
    shown = piece.words if isinstance(piece, Quoted) else str(piece)
    return len(shown) + len(re.findall(r"[^ 0-9A-Za-z]", shown))


def _lines(throws: Sequence[Throw], most: int) -> Iterator[Text]:
    place = 0
    for index, each in enumerate(throws):
        part = each.part
        title = (
            text("{} · {}", UserText(part.typed), UserText(part.label))
            if part.label
            else UserText(part.typed)
        )
        place = place + 1 if index and throws[index - 1].part is part else 1
        if each.bare:
            yield _working(each, most)
            continue
        if part.times == 1:
            yield text("{}: {}", title, _working(each, most))
            continue
        if place == 1:
            yield text("{}:", title)
        yield text("{}. {}", place, _working(each, most))


def _working(each: Throw, most: int) -> Text:
    shown = text("{} = **{}**", _show(each.node, each, most), _number(each.total))
    if each.pools and all(dice.counts_successes for dice in each.pools):
        shown = text("{} {}", shown, "success" if each.total == 1 else "successes")
    if botches := [pool.botches for pool in each.pools.values() if pool.botches is not None]:
        shown = text("{}, {} {}", shown, sum(botches), "botch" if sum(botches) == 1 else "botches")
    if not (each.part.target and each.against):
        return shown
    node, needed = each.against
    if isinstance(node, Wrapped) and node.kind == "field" and isinstance(node.inner, Number):
        shown = text("{} against {}", shown, _show(node, each, most))
    elif not isinstance(unwrapped(node), Number):
        shown = text("{} against {} = **{}**", shown, _show(node, each, most), _number(needed))
    is_met = COMPARISONS[each.part.target.sign](each.total, needed)
    return text("{}, {}", shown, "a success" if is_met else "a failure")


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _show(node: Node, each: Throw, most: int) -> Piece:
    if isinstance(node, Dice):
        return _show_pool(each.pools[node], most)
    if isinstance(node, Number):
        return node.typed
    if isinstance(node, Wrapped):
        return _show_wrapped(node, _show(node.inner, each, most), bare=each.bare)
    if isinstance(node, Group):
        members = text("({})", join([_show(member, each, most) for member in node.members], ", "))
        value = value_of(node, {dice: each.pools[dice].total for dice in dice_in(node)}, [])
        return text("{}→{}", members, str(value).replace("-", "−")) if node.modifiers else members
    (sign, first), *rest = [(operator, _show(inner, each, most)) for operator, inner in node.links]
    lead = text("−{}", first) if sign == "−" else first
    return join([lead, *(text("{} {}", operator, shown) for operator, shown in rest)], " ")


def _show_wrapped(node: Wrapped, inner: Piece, *, bare: bool) -> Piece:
    if node.kind == "brackets" or (
        node.kind == "field" and isinstance(node.inner, Chain) and len(node.inner.links) > 1
    ):
        inner = text("({})", inner)
    return text("{} {}", inner, node.words) if node.kind in ("tag", "field") and not bare else inner


def _show_pool(pool: Pool, most: int) -> Piece:
    roll, faces = pool.roll, pool.faces[:most]
    hidden = len(pool.faces) - len(faces)
    if not hidden and not pool.dice.modifiers:
        return roll
    shown: list[Piece] = list(map(_show_face, faces))
    shown += [f"−{face.shown}" for face in pool.imploded[:most]]
    if hidden := hidden + len(pool.imploded[most:]):
        shown.append(f"and {hidden} more, making {pool.total}" if faces else _number(pool.total))
    if pool.cancelled:
        shown.append(f"with {pool.cancelled} cancelled")
    if not roll.number:
        return text("🎲 {}", join(shown, " "))
    return text("🎲 {} (#{}{})", join(shown, " "), roll.number, roll.mark and f", {roll.mark}")


def _show_face(face: Face) -> Piece:
    shown = f"{face.shown}!" if face.exploded else face.shown
    if face.value != face.natural:
        shown += f"→{face.value}"
    if face.dropped:
        return text("~~{}~~", shown)
    return text("**{}**", shown) if face.score > 0 else shown


def _totals_only(throws: Sequence[Throw], room: int) -> Text:
    rolls = [pool.roll for each in throws for pool in each.pools.values()]
    typed = throws[0].part.typed
    title = typed if len(typed) <= 40 and throws[0].part is throws[-1].part else f"{typed[:40]}…"
    numbers = " to ".join(dict.fromkeys(f"#{roll.number}" for roll in rolls[:1] + rolls[-1:]))
    marks = [f"#{roll.number} {roll.mark}" for roll in rolls if roll.mark]
    if len(marks) > 3:
        marks[3:] = ["and others"]
    source = ", ".join([f"rolls {numbers}".removesuffix(" #0") if rolls else "no dice", *marks])
    totals, room = [], room - 250
    for each in throws:
        totals.append(_number(each.total))
        room -= len(totals[-1]) + 4
        if room < 0:
            break
    more = f" and {len(throws) - len(totals)} more" if len(totals) < len(throws) else ""
    shown = text("🎲 ({}) = **{}**{}", source, ", ".join(totals), more)
    return shown if throws[0].bare else text("{}: {}", UserText(title), shown)
