"""The options of `use`. Menus offer only what would be accepted, and typing reaches the reason why not."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import choices
from rules.games.open_table.combat.commands import action_names
from rules.games.open_table.combat.resolving import plans
from rules.games.open_table.combat.sheets import costs, lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import params, people
from rules.games.open_table.state import TabletopGame
from rules.games.open_table.upkeep import conditions
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, UserText, closest, quote, series, typed

EDGES = (
    Option("adv", "Advantage", aliases=("with advantage",)),
    Option("dis", "Disadvantage", aliases=("disadv", "with disadvantage")),
)
# Names match without their signs, so each is here with both.
_BONUSES = ("+1", "+2", "+1d4", "-1", "-2", "-1d4")
_LEVELS = ("1st level", "2nd level", "3rd level", *(f"{number}th level" for number in range(4, 11)))
_TERM = r"(?:[0-9]{0,4}d)?[0-9]{1,4}"
# A sum starts with its sign, or the 2 of "Goblin 2 +3" would be taken into it.
_BONUS = re.compile(rf"(?:[-+] ?{_TERM} ?){{1,6}}|(?=[0-9]){_TERM}", re.IGNORECASE)


def _targets(g: TabletopGame, seat: SeatId, args: Args) -> Iterator[Option]:
    sheets, aims = people.in_sight(g, seat), list[Option]()
    if "action" in args and (acting := action_names.chosen(g, seat, args)):
        user, _, line = acting[0]
        if lines.answers_a_hit(g, line.action) or ("self" in line.action.traits and not line.action.area):
            return
        aims = (
            measuring.cell_options(g, user, line.action.area) if line.action.area and not acting[1:] else []
        )
        sheets = [sheet for sheet in sheets if not conditions.is_dead(sheet)]
        wanted = user.is_of_party != lines.is_harmful(line.action)
        sheets.sort(key=lambda sheet: sheet.is_of_party != wanted)
    yield from aims
    health = {sheet.name: sheet.health for sheet in sheets}
    for option in people.options(sheets, seat):
        option.note = option.note or health.get(UserText(option.value), "").capitalize()
        yield option


def _target_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    """The dead can be named, so that an override which kills one keeps the later moves."""
    if measuring.is_cell(g, words):
        return words.strip().upper()
    params.refuse_absent(g, seat, words)
    sheets, (kind, _, number) = people.in_sight(g, seat), words.rpartition(" ")
    if "action" in args and len(found := closest(words, list(people.options(sheets, seat)))[1]) == 1:
        return found[0].value
    # Or the 7 of a Goblin 7 who is not here would be read as a bonus.
    copies = (
        [s for s in sheets if s.kind and s.kind.casefold() == kind.casefold()] if number.isdecimal() else []
    )
    if copies and all(sheet.name.casefold() != words.casefold() for sheet in copies):
        raise Refusal(
            f"There is no {quote(words)} here. Choose from {series((s.name for s in copies), 'or')}."
        )
    return None


def _who(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    sheets = people.playable(g, seat)
    if "action" not in args:
        return list(people.options(sheets, seat))
    if any(measuring.is_cell(g, name) for name in args.get("targets", ())):
        return []  # The aim was worked out for whoever would act anyway.
    name, able = action_names.with_count(g, seat, args["action"])[0], []
    for sheet in sheets:
        held = lines.of(g, seat, sheet) if people.knows(seat, sheet) and not sheet.hidden else {}
        if (line := lines.named(held, name)) and not choices.why_not(g, seat, sheet, held, line):
            able.append(sheet)
    every = people.targets(sheets)
    options = [option for option in people.options(able, seat) if option.value in every]
    options = [each for each in options if each.value not in ("Players", "NPCs", "Everyone")]
    return options if able[1:] else []


def _user_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    if "action" not in args:
        return None
    found = closest(words, list(people.options(people.playable(g, seat), seat)))[1]
    return found[0].value if len(found) == 1 else None


def rolls_d20(held: dict[str, Line], line: Line) -> bool:
    return any(part.action.to_hit or part.action.save for part in lines.parts(held, line))


def _with_d20(
    values: Sequence[Option | str], g: TabletopGame, seat: SeatId, args: Args
) -> Sequence[Option | str]:
    acting = action_names.chosen(g, seat, args) if "action" in args else None
    return values if acting is None or any(rolls_d20(held, line) for _, held, line in acting) else ()


def _edge_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    found = closest(words, EDGES)[1] if "action" in args else []
    return found[0].value if len(found) == 1 else None


def _bonus_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    plain = typed.normalise(words).strip()
    return UserText(plain) if _BONUS.fullmatch(plain) else None


def _levels(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    acting = action_names.chosen(g, seat, args) if "action" in args else []
    if not acting or not all(line.action.costs and costs.own_level(line) for _, _, line in acting):
        return []
    higher = range(costs.own_level(acting[0][2]) + 1, costs.HIGHEST_LEVEL + 1)
    return [str(n) for n in higher if not any(choices.why_not(g, seat, *each, level=n) for each in acting)]


def _level_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    found = re.fullmatch(r"([1-9]|10)(?:st|nd|rd|th)?(?: level| rank)?", words.strip(), re.IGNORECASE)
    if not found and "action" in args:
        raise Refusal(f"level is a number from 1 to {costs.HIGHEST_LEVEL}, not {quote(words)}.")
    return found[1] if found else None


def _extras(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    acting = action_names.chosen(g, seat, args) if "action" in args else []
    if not acting or not any(part.action.to_hit for part in lines.parts(*acting[0][1:])):
        return []
    names = [line.name for line in acting[0][1].values() if lines.is_extra_damage(line.action)]
    level = int(args.get("level", 0))
    return [
        name for name in names if not any(choices.why_not(g, seat, *each, level, name) for each in acting)
    ]


def _extra_named(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    if "action" in args:
        sheets = [sheet for sheet, _, _ in action_names.chosen(g, seat, args)]
    else:  # Each run of loose words is tried here, so copies are left out.
        sheets = list({sheet.group or sheet.id: sheet for sheet in people.playable(g, seat)}.values())
    held = lines.across(seat, sheets)
    found = closest(words, [Option(line.name) for line in held if lines.is_extra_damage(line.action)])[1]
    if len(found) == 1:
        return found[0].value
    if not plans.is_dice(plain := typed.normalise(words).strip()) and "action" in args:
        raise Refusal(
            f"{quote(words)} is no line of damage on the sheet. Give one, or dice such as 2d6 fire."
        )
    return UserText(plain) if plans.is_dice(plain) else None


PARAMS = (
    Param("action", "A line of the sheet", action_names.offered, parse=action_names.meant, free_form=True),
    Param(
        "targets",
        "Names, or a cell to aim at",
        _targets,
        kind=Kind.MANY,
        required=False,
        parse=_target_named,
        free_form=True,
        on_board=True,
    ),
    Param("who", "You, or the NPCs that are up", _who, kind=Kind.MANY, required=False, parse=_user_named),
    Param("roll", "adv or dis", partial(_with_d20, EDGES), required=False, parse=_edge_named),
    Param(
        "bonus",
        "To the d20: +2, +1d4",
        partial(_with_d20, _BONUSES),
        required=False,
        parse=_bonus_named,
        in_panel=False,
    ),
    Param("level", "Cast with a higher slot", _levels, required=False, parse=_level_named, names=_LEVELS),
    Param(
        "extra",
        "More damage: Sneak Attack, 2d6",
        _extras,
        required=False,
        parse=_extra_named,
        names=("Sneak Attack",),
    ),
)
