"""The `action` of `use`: which names a menu offers, and which one typed words mean."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from rules.games.open_table.action_lines import writing
from rules.games.open_table.combat import choices, reactions, rulebooks
from rules.games.open_table.combat.resolving import plans
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Args, Option, Refusal, SeatId, UserText, closest, listing, quote

Holding = tuple[Character, dict[str, Line], Line]  # A sheet, all its lines, and the one that is meant.
_COUNTED = re.compile(r"(.+?) ?[x×]([1-9][0-9]?)", re.IGNORECASE)
_NONE_WRITTEN = (
    "No sheet that you play has an action yet. Write one, as in "
    "/table sheet set Warhammer: +5 to hit, 1d8+3 bludgeoning"
)


def with_count(g: TabletopGame, seat: SeatId, action: str) -> tuple[str, int]:
    """`Dagger x2` is two attacks with the Dagger, unless it is a line's own name."""
    found = _COUNTED.fullmatch(action)
    if not found or choices.having(g, seat, people.playable(g, seat), action):
        return action, 0
    return found[1], int(found[2])


def chosen(g: TabletopGame, seat: SeatId, args: Args) -> list[Holding]:
    name = with_count(g, seat, args["action"])[0]
    try:
        users = choices.users(g, seat, name, args.get("who", ()))
    except Refusal:
        return []
    found = ((sheet, lines.of(g, seat, sheet)) for sheet in users)
    return [(sheet, held, line) for sheet, held in found if (line := lines.named(held, name))]


def _option(line: Line) -> Option:
    return Option(line.name, note=partial(writing.write, line.action))


def _is_open(g: TabletopGame, seat: SeatId, sheet: Character, held: dict[str, Line], line: Line) -> bool:
    return not (sheet_actions.is_add_on(line.name) or choices.why_not(g, seat, sheet, held, line))


def offered(g: TabletopGame, seat: SeatId, args: Args) -> Iterator[Option]:
    """Only what would be accepted with no `who`."""
    taken: list[str] = []
    for sheet, name in reactions.open_to(g, seat):
        if name.casefold() not in taken:
            taken.append(name.casefold())
            yield Option(name, note=f"A reaction: it answers the hit on {sheet.name}")
    circles = choices.circles(g, seat)
    for circle in islice(circles, choices.NEAREST):
        yield from _of_circle(g, seat, circle, taken)
    further: dict[str, list[Holding]] = {}
    for circle in circles:
        if able := next((sheet for sheet in circle if not plans.why_unable(g, sheet)), None):
            for key, line in (held := lines.of(g, seat, able)).items():
                further.setdefault(key, []).append((able, held, line))
    for key, (first, *others) in further.items():
        if key not in taken and not others and _is_open(g, seat, *first):
            yield _option(first[2])


def _of_circle(
    g: TabletopGame, seat: SeatId, circle: Sequence[Character], taken: list[str]
) -> Iterator[Option]:
    holdings = [(sheet, lines.of(g, seat, sheet)) for sheet in circle]
    is_mixed = len({sheet.group or sheet.id for sheet in circle}) > 1
    for name in [lines.USUAL_ATTACK] * is_mixed + [
        line.name for _, held in holdings for line in held.values()
    ]:
        if name.casefold() in taken:
            continue
        taken.append(name.casefold())
        for sheet, held in holdings:
            if (line := lines.named(held, name)) and _is_open(g, seat, sheet, held, line):
                yield _option(line) if name.casefold() in held else Option(name, note="Each its usual one")
                break


def _names(g: TabletopGame, seat: SeatId, sheets: Sequence[Character]) -> list[Option]:
    own = (line.name for line in lines.across(seat, sheets))
    common = [*map(UserText.builtin, rulebooks.of(g).common_actions), lines.USUAL_ATTACK] if sheets else []
    names: dict[str, UserText] = {}
    for name in (*own, *common):
        names.setdefault(name.casefold(), name)
    return list(map(Option, names.values()))


def meant(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    """The nearest sheets come first, so that a short name finds the weapon of whoever is up."""
    fits: list[tuple[int, list[Option]]] = []
    counted, size = _COUNTED.fullmatch(words), len(words.split())
    for sheets in (*islice(choices.circles(g, seat), choices.NEAREST), people.playable(g, seat)):
        fit, found = closest(words, names := _names(g, seat, sheets))
        if found and not fit:
            return found[0].value
        if counted and len(uncounted := closest(counted[1], names)[1]) == 1:
            return UserText(f"{uncounted[0].value} x{counted[2]}")
        # "Warhammer Bo" is only two slips from "Warhammer".
        fits.append((fit, [option for option in found if len(option.value.split()) >= size]))
    best = min((each for each in fits if each[1]), key=lambda each: each[0], default=(0, []))[1]
    if best[1:] and size == 1:
        raise Refusal(f"{quote(words)} could mean {listing(best)}. Say which.")
    if not best and len(names) <= len(rulebooks.of(g).common_actions) + 1 and size == 1:
        raise Refusal(_NONE_WRITTEN)
    return best[0].value if len(best) == 1 else None
