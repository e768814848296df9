"""Finds from the state whose turns have begun or ended, and does what is due then."""

from dataclasses import dataclass

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import people, stages, systems, turns
from rules.games.open_table.state import Character, Place, Stage, TabletopMove
from rules.games.open_table.state.conditions import Edge
from rules.games.open_table.upkeep import conditions, dying, health, lingering


@dataclass(frozen=True, slots=True)
class Boundary:
    edge: Edge
    sheet: Character


def settle(t: TabletopMove) -> list[Boundary]:
    """Call it before `turns.settle`, and again after each round that this ends."""
    health.settle(t)
    passed: list[Boundary] = []
    while boundary := _next(t):
        _cross(t, boundary)
        passed.append(boundary)
    _end_stranded(t)
    return passed


def _turn_name(t: TabletopMove, stage: Stage) -> str:
    return f"{stage.sequence.id} {stages.round_of(t, stage)}" if stage.sequence else ""


def _next(t: TabletopMove) -> Boundary | None:
    """Ends come before starts. A fallen sheet's turn ends as soon as it has begun."""
    ordered = [stage for stage in stages.every(t) if stage.sequence]
    sheets = {sheet.id: sheet for sheet in t.state.sheets}
    still_to_act: dict[str, str] = {}
    for stage in ordered:
        name = _turn_name(t, stage)
        for place in stage.sequence.places if stage.sequence else ():
            if not place.done:
                still_to_act |= dict.fromkeys(place.members, name)
    for sheet in t.state.sheets:
        if sheet.turn and (still_to_act.get(sheet.id) != sheet.turn or not people.in_play(sheet)):
            sheet.turn = ""
            return Boundary("end", sheet)
    for stage in ordered:
        with stages.at(t, stage):
            if _nobody_can_act(t, stage, sheets):
                continue
            waiting = [place for place in turns.block(t) if not place.done]
            for place in waiting:
                members = turns.members(t, place)
                has_fallen = all(sheet.health == "down" for sheet in members)
                if has_fallen and place is not waiting[0]:
                    continue  # An ally who is ahead of them may yet heal them.
                if starting := next((sheet for sheet in members if not sheet.turn), None):
                    starting.turn = _turn_name(t, stage)
                    return Boundary("start", starting)
                if has_fallen:
                    _pass_over(t, place)
                    return _next(t)
    return None


def _pass_over(t: TabletopMove, place: Place) -> None:
    place.done = True
    t.post()


def _nobody_can_act(t: TabletopMove, stage: Stage, sheets: dict[str, Character]) -> bool:
    """Then turns end, or the bot would roll round after round by itself."""
    ids = [member for place in turns.places(t) for member in place.members]
    if any(sheets[each].health != "down" and people.in_play(sheets[each]) for each in ids):
        return False
    if any(people.in_play(sheets[each]) for each in ids):
        stage.sequence = None
        t.log(
            "**Free play** Nobody in the turn order can act. `/table death-save` rolls for the dying.",
            topic=EventTopic.FREE_PLAY,
            beat="all-down",
            facts={},
        )
        t.post()
        for each in ids:
            sheets[each].turn = ""
    return True


def _cross(t: TabletopMove, boundary: Boundary) -> None:
    for sheet in t.state.sheets:
        over = []
        for each in sheet.conditions:
            if not each.until or each.until.whose != boundary.sheet.id:
                continue
            if each.until.edge == boundary.edge and (boundary.edge == "start" or each.until.begun):
                over.append(each)
            each.until.begun |= boundary.edge == "start"
        conditions.end(t, sheet, over)
    if systems.of(t) == systems.NONE or not people.in_play(boundary.sheet):
        return
    if boundary.edge == "start":
        dying.roll_to_live(t, boundary.sheet)
    elif systems.of(t) == systems.PATHFINDER and stages.of(t, boundary.sheet).sequence:
        lingering.end_turn(t, boundary.sheet)
    health.announce(t)


def _end_stranded(t: TabletopMove) -> None:
    """Ends what waits for a turn that will not come: its taker has died or left the order, or turns are over."""
    timed = [sheet for sheet in t.state.sheets if any(each.until for each in sheet.conditions)]
    if not timed:
        return
    sequences = [stage.sequence for stage in stages.every(t) if stage.sequence]
    placed = {member for sequence in sequences for place in sequence.places for member in place.members}
    in_play = {sheet.id: sheet for sheet in t.state.sheets if not conditions.is_dead(sheet)}
    for sheet in timed:
        over = []
        for each in sheet.conditions:
            if not each.until:
                continue
            whose = in_play.get(each.until.whose)
            if whose and whose.id in placed and people.in_play(whose):
                each.until.round = 0
            elif not whose or each.until.round != stages.round_of(t, stages.of(t, whose)):
                over.append(each)
        conditions.end(t, sheet, over)
    health.announce(t)
