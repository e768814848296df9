"""Reads, gives and ends conditions for the rules."""

from rules.games.open_table.action_lines.model import Inflicted
from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import stages, systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, Condition, TabletopGame, TabletopMove
from rules.games.open_table.state.conditions import Edge, Expiry
from rules.games.open_table.upkeep import telling
from rules.kit import Piece, UserText, series, text

LONGEST = 40
MOST = 20
CONCENTRATING = "Concentrating"


def has(sheet: Character, name: str) -> bool:
    return condition_names.find(sheet, name) is not None


def value(sheet: Character, name: str) -> int:
    """2 for Frightened 2, 1 for a bare Frightened, and 0 without it."""
    found = condition_names.find(sheet, name)
    return condition_names.value(found.name) if found else 0


def is_dead(sheet: Character) -> bool:
    return any(people.out_of_play(each.name) == "dead" for each in sheet.conditions)


def bring_back(sheet: Character) -> None:
    sheet.conditions = [each for each in sheet.conditions if people.out_of_play(each.name) != "dead"]


def put(sheet: Character, condition: Condition) -> None:
    """It replaces one of the same name, or another value of it."""
    others = [each for each in sheet.conditions if not condition_names.same(each.name, condition.name)]
    sheet.conditions = [*others, condition]


def mark(sheet: Character, *names: str) -> None:
    """Gives conditions of our own wording, which last until they are dropped."""
    for name in names:
        put(sheet, Condition(UserText.builtin(name)))


def drop(sheet: Character, *names: str) -> None:
    sheet.conditions = [
        each for each in sheet.conditions if not any(condition_names.is_a(each.name, name) for name in names)
    ]


def set_value(sheet: Character, name: str, new: int) -> None:
    """At 0 it ends. Otherwise it lasts as long as it would have."""
    if new <= 0:
        drop(sheet, name)
    elif found := condition_names.find(sheet, name):
        found.name = UserText.builtin(f"{name} {new}")
    else:
        mark(sheet, f"{name} {new}")


def end(t: TabletopMove, sheet: Character, over: list[Condition]) -> None:
    if not over:
        return
    sheet.conditions = [each for each in sheet.conditions if all(each is not gone for gone in over)]
    if is_dead(sheet) and not any(people.out_of_play(each.name) for each in over):
        return  # What ends for the dead is no news.
    names = series(each.name for each in over)
    told: dict[str, Piece] = {"condition": names, "few": sheet.name}
    telling.say(t, sheet, text("no longer {}.", names), topic=EventTopic.CONDITION_ENDED, facts=told)


def expiry(g: TabletopGame, edge: Edge, whose: Character, *, this_turn: bool = False) -> Expiry:
    """`this_turn` counts a turn that they are taking now."""
    begun = this_turn and edge == "end" and bool(whose.turn)
    return Expiry(edge, whose.id, begun, stages.round_of(g, stages.of(g, whose)))


def inflict(
    t: TabletopMove, user: Character, target: Character, given: Inflicted, *, held: bool = False
) -> Condition | None:
    """Logs nothing. `held` ties it to the user's concentration. None if the sheet has no room for it."""
    made = Condition(UserText(given.name[:LONGEST]), given.rounds)
    if held and has(user, CONCENTRATING):
        made.held_by = user.id
    if given.until:
        whose = user if given.until.whose == "user" else target
        if whose.hidden and whose is not target:
            made.rounds = made.rounds or 1  # Or the target's sheet would name them.
        else:
            # An ally who is up beside the user has their next turn still to take.
            made.until = expiry(t, given.until.edge, whose, this_turn=whose is not user and bool(user.turn))
    old = next((each for each in target.conditions if condition_names.same(each.name, made.name)), None)
    if not old and len(target.conditions) >= MOST:
        return None
    if old and condition_names.valued_kind(old.name) == "exhaustion":
        set_value(target, "Exhaustion", condition_names.value(old.name) + condition_names.value(made.name))
        return old
    if old and _outweighs(old, made):
        return old
    put(target, made)
    return made


def _outweighs(old: Condition, new: Condition) -> bool:
    """A blow never lessens a condition, nor puts an end to one that had none."""
    was, now = condition_names.value(old.name), condition_names.value(new.name)
    return was > now or (was == now and not (old.rounds or old.until or old.held_by))


def concentrate(t: TabletopMove, sheet: Character, spell: UserText) -> None:
    """In 5e only. Call it before the spell inflicts anything, as it ends the one before."""
    if systems.of(t) == systems.FIFTH_EDITION:
        stop_concentrating(t, sheet)
        put(sheet, Condition(UserText.builtin(CONCENTRATING), spell=spell))


def held_by(g: TabletopGame, holder: Character) -> list[tuple[Character, Condition]]:
    return [(s, each) for s in g.state.sheets for each in s.conditions if each.held_by == holder.id]


def stop_concentrating(t: TabletopMove, holder: Character) -> None:
    if found := condition_names.find(holder, CONCENTRATING):
        drop(holder, CONCENTRATING)
        name = text("concentrating on {}", found.spell) if found.spell else found.name
        told: dict[str, Piece] = {"spell": found.spell or "the spell"}
        news = text("is no longer {}.", name)
        telling.say(t, holder, news, topic=EventTopic.CONDITION_ENDED, beat="spell", facts=told)
    for sheet in t.state.sheets:
        end(t, sheet, [each for each in sheet.conditions if each.held_by == holder.id])
