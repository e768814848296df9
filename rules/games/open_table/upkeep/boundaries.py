"""Finds from the state whose turns have begun or ended, and does what is due then."""

from dataclasses import dataclass

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import people, stages, systems, turns
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.state.conditions import Edge
from rules.games.open_table.upkeep import conditions, dying, health, lingering, tracks


@dataclass(frozen=True, slots=True)
class Boundary:
    edge: Edge
    sheet: Character


def settle(t: TabletopMove) -> None:
    """For every scene. Call it before `turns.settle`, and again after each round that ends."""
    for stage in stages.every(t):
        with stages.at(t, stage):
            health.settle(t)
            while boundary := _ended(t) or _begun(t):
                _cross(t, boundary)
            _end_stranded(t)


def _turn_name(t: TabletopMove) -> str:
    sequence = stages.here(t).sequence
    return f"{sequence.id} {t.round}" if sequence else ""


def _ended(t: TabletopMove) -> Boundary | None:
    still_to_act = [member for place in turns.places(t) if not place.done for member in place.members]
    for sheet in people.present(t):
        if sheet.turn and not (
            sheet.turn == _turn_name(t) and sheet.id in still_to_act and people.in_play(sheet)
        ):
            sheet.turn = ""
            return Boundary("end", sheet)
    return None


def _begun(t: TabletopMove) -> Boundary | None:
    """A fallen sheet's turn ends as soon as it has begun, and so may be what this gives."""
    waiting = [place for place in turns.block(t) if not place.done]
    if waiting and not _anyone_can_act(t):
        _end_turns(t)
        return _ended(t)
    for place in waiting:
        members = turns.members(t, place)
        has_fallen = all(sheet.health == "down" for sheet in members)
        if has_fallen and place is not waiting[0]:
            continue  # An ally who is ahead of them may yet heal them.
        if starting := next((sheet for sheet in members if not sheet.turn), None):
            starting.turn = _turn_name(t)
            return Boundary("start", starting)
        if has_fallen:
            place.done = True
            t.post()
            return _ended(t)
    return None


def _anyone_can_act(t: TabletopMove) -> bool:
    return any(sheet.health != "down" for place in turns.places(t) for sheet in turns.members(t, place))


def _end_turns(t: TabletopMove) -> None:
    """Or the bot would roll round after round by itself."""
    stages.here(t).sequence = None
    t.log(
        "**Free play** Nobody in the turn order can act. `/table death-save` rolls for the dying.",
        topic=EventTopic.FREE_PLAY,
        beat="all-down",
        facts={},
    )
    t.post()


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
    if boundary.edge == "start":
        tracks.refill_for_turn(boundary.sheet)
    if systems.of(t) == systems.NONE or not people.in_play(boundary.sheet):
        return
    if boundary.edge == "start":
        dying.roll_to_live(t, boundary.sheet)
    elif systems.of(t) == systems.PATHFINDER and stages.of(t, boundary.sheet).sequence:
        lingering.end_turn(t, boundary.sheet)
    health.announce(t)


def _end_stranded(t: TabletopMove) -> None:
    """Ends what waits for a turn that will not come: its taker has died or left the order, or turns are over."""
    timed = [sheet for sheet in people.present(t) if any(each.until for each in sheet.conditions)]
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
