"""Each sheet, as one reader sees it: whole for `/sheet`, and with a system shortened for the status block."""

from collections import Counter
from collections.abc import Sequence

from rules.games.open_table.rules import cards, systems
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.rules.statuses import condition_names, durations
from rules.games.open_table.state import Character, Condition, Field, TabletopGame
from rules.games.open_table.views import d20_sheets
from rules.kit import GM, Piece, SeatId, Sheet, join, plural, text

MOST_IN_SUMMARY = 2  # Of tracks, and of conditions.
LONGEST_WHOLE = 12  # Fields of a sheet that the status block shows whole.
MOST_NPC_CARDS = 6
_HEALTH = frozenset(("hp", "health", "hit points", "hits", "life"))
_PARTS = ("hidden", "all_private", "shortened", "owner", "lines", "actions", "conditions", "hands")
_HEALTH_ICONS = {"unhurt": "💚", "hurt": "💛", "bloodied": "🩸", "down": "🖤"}


def icon_of(field: Field) -> str:
    return "❤️ " if field.name.casefold() in _HEALTH else ""


def _is_worth_a_glance(sheet: Character, field: Field) -> bool:
    return field.most is not None and not (sheet.health and field.name.casefold().startswith("hit dice"))


def _summary(sheet: Character) -> Piece:
    """Only what the whole table can see, whoever reads it."""
    if sheet.hidden:
        return "🔒 hidden"
    numbers = (field for field in sheet.fields if field.amount is not None and field.visibility == "public")
    tracks = sorted(
        (f for f in numbers if icon_of(f) or _is_worth_a_glance(sheet, f)), key=lambda f: not icon_of(f)
    )
    parts: list[Piece] = [
        text("{}{} {}", icon_of(field), field.name, fields.figure(field))
        for field in tracks[:MOST_IN_SUMMARY]
    ]
    if sheet.health and people.in_play(sheet) and not (tracks and icon_of(tracks[0])):
        parts.insert(0, f"{_HEALTH_ICONS[sheet.health]} {sheet.health}")
    if marks := sorted((each.name for each in sheet.conditions), key=_least_grave):
        more = f" +{len(marks) - MOST_IN_SUMMARY}" if marks[MOST_IN_SUMMARY:] else ""
        parts.append(
            text("{} {}{}", "🌀" if people.in_play(sheet) else "🚫", join(marks[:MOST_IN_SUMMARY]), more)
        )
    parts += [f"🕯️ {saves}"] if (saves := _death_saves(sheet)) else []
    parts += [f"🃏 {plural(len(sheet.hand), 'card')}"] if sheet.hand else []
    return join(parts, " · ") if parts else ""


def _least_grave(name: str) -> tuple[bool, bool]:
    return not people.out_of_play(name), not name.startswith(("Dying", "Unconscious"))


def _death_saves(sheet: Character) -> str:
    if not sheet.death_saves or condition_names.find(sheet, "Dying"):
        return ""
    return f"dying: {condition_names.tally(sheet.death_saves)}"


def _condition(condition: Condition, g: TabletopGame | None) -> Piece:
    name = text("{} on {}", condition.name, condition.spell) if condition.spell else condition.name
    limits: list[Piece] = [] if condition.rounds is None else [f"{plural(condition.rounds, 'round')} left"]
    limits += [durations.ending(g, condition)] if g and condition.until else []
    return text("{} ({})", name, join(limits)) if limits else name


def conditions(sheet: Character, g: TabletopGame | None = None) -> list[Piece]:
    """With `g`, each says whose turn ends it."""
    shown = [_condition(each, g) for each in sheet.conditions]
    return [*shown, saves] if (saves := _death_saves(sheet)) else shown


def hands(g: TabletopGame, sheet: Character, viewer: SeatId | None) -> list[tuple[Piece, Piece]]:
    shown: list[tuple[Piece, Piece]] = []
    for deck in sorted(g.state.decks, key=lambda deck: deck.name.casefold()):
        if held := [card for card in sheet.hand if card.deck == deck.id]:
            shown.append(
                (
                    deck.name,
                    cards.shown(g, held) if people.knows(viewer, sheet) else plural(len(held), "card"),
                )
            )
    return shown


def _line(field: Field, *, known: bool, marks: bool) -> dict[str, object]:
    bullets = field.layout == "bullets"
    return {
        "name": field.name,
        "colon": field.layout != "prose",
        "value": "" if bullets else fields.value_of(field) if known else fields.public_face(field),
        "bullets": field.items if bullets else [],
        "mark": field.visibility if known and marks and field.visibility != "public" else "",
    }


def _sheet(g: TabletopGame, viewer: SeatId | None, name: str, sheet: Character, *, short: bool) -> Sheet:
    known, is_long = people.knows(viewer, sheet), len(sheet.fields) > LONGEST_WHOLE
    is_d20 = systems.of(g) != systems.NONE
    marks = not (is_d20 and sheet.fields and all(field.visibility == "private" for field in sheet.fields))
    shared: list[Piece] = []
    alone: Sequence[Field] = sheet.fields
    actions: Sequence[Field] = ()
    if is_d20 and short and is_long:
        shared, alone = d20_sheets.brief(sheet.fields, known=known, marks=marks), ()
    elif is_d20:
        shared, alone, actions = d20_sheets.whole(sheet.fields, known=known, marks=marks)
    if sheet.health and not sheet.fields:
        shared = [sheet.health.capitalize()]
    shown = {
        "hidden": sheet.hidden,
        "all_private": not marks,
        "shortened": is_d20 and short and is_long,
        "owner": g.state.sheet(sheet.keeper).name if people.is_companion(g, sheet) else "",
        "shared": shared,
        "lines": [_line(field, known=known, marks=marks) for field in alone],
        "actions": [_line(field, known=known, marks=marks) for field in actions],
        "conditions": conditions(sheet, g),
        "hands": hands(g, sheet, viewer),
    }
    return Sheet(name, shown, None if sheet.is_npc else sheet.id, _summary(sheet), facts.face(sheet))


def _named(g: TabletopGame) -> dict[str, Character]:
    own, shown = g.state.sheet(GM), people.party(g)
    if own.fields or own.hand or own.conditions:
        shown.append(own)
    return {name: sheet for name, [sheet] in people.targets(shown + people.npcs(g, GM), groups=False).items()}


def full_sheets(g: TabletopGame, viewer: SeatId | None) -> list[Sheet]:
    return [_sheet(g, viewer, name, sheet, short=False) for name, sheet in _named(g).items()]


def sheets(g: TabletopGame, viewer: SeatId | None) -> list[Sheet]:
    """With a system, copies share a card, and past a few cards so do all the NPCs."""
    if systems.of(g) == systems.NONE:
        return full_sheets(g, viewer)
    named = _named(g)
    groups: dict[str, dict[str, Character]] = {}
    for name, sheet in named.items():
        groups.setdefault(f"{sheet.group or sheet.id} {sheet.hidden}", {})[name] = sheet
    firsts = {key: next(iter(group.values())) for key, group in groups.items()}
    others = [key for key, first in firsts.items() if first.is_npc and not people.is_companion(g, first)]
    crowd = [groups.pop(key) for key in others] if len(others) > MOST_NPC_CARDS else []
    shown = []
    for key, group in groups.items():
        (name, first), *copies = group.items()
        if copies:
            shown.append(_together(g, viewer, firsts[key].kind or name, group, facts.face(first)))
        else:
            shown.append(_sheet(g, viewer, name, first, short=True))
    if crowd:
        shown.append(_together(g, viewer, "NPCs", {k: v for group in crowd for k, v in group.items()}, ""))
    return shown


def _state(sheet: Character) -> str:
    return "hidden" if sheet.hidden else "down" if not people.in_play(sheet) else sheet.health


def _together(
    g: TabletopGame, viewer: SeatId | None, title: str, group: dict[str, Character], face: str
) -> Sheet:
    """A line for each that has something to tell. The rest are named together."""
    lines: list[Piece] = []
    plain: dict[str, list[Piece]] = {}
    for name, sheet in group.items():
        numbers = d20_sheets.vitals(people.readable(viewer, sheet))
        if people.in_play(sheet) and (numbers or sheet.conditions):
            parts = [*filter(None, [sheet.health]), *numbers, *conditions(sheet, g)]
            lines.append(text("{}: {}", name, join(parts, " · ")))
        else:
            plain.setdefault(_state(sheet) or "present", []).append(name)
    lines += [text("{}: {}", state.capitalize(), join(names)) for state, names in plain.items()]
    blank = dict.fromkeys(_PARTS, ())
    counts = Counter(filter(None, map(_state, group.values())))
    tally = [f"{_HEALTH_ICONS.get(state, '🔒')} {count} {state}" for state, count in counts.items()]
    return Sheet(title, blank | {"shared": lines}, None, join([f"×{len(group)}", *tally], " · "), face)
