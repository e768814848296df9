"""Finds from the state whose turns have begun or ended, and does what is due then."""

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import stages, systems, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, Place, TabletopMove
from rules.games.open_table.state.conditions import Edge
from rules.games.open_table.upkeep import conditions, dying, health, lingering
from rules.games.open_table.upkeep.rests import tracks


def settle(t: TabletopMove, defend: lingering.Defend) -> None:
    """For every scene. Call it before `turns.settle`, and again after each round that ends."""
    for stage in stages.every(t):
        with stages.at(t, stage):
            health.settle(t)
            while _end(t, _ending(t), defend) or _start(t, _starting(t)) or _pass_over(t) or _end_stranded(t):
                health.settle(t)


def _ending(t: TabletopMove) -> list[Character]:
    to_act = {member for place in turns.places(t) if not place.done for member in place.members}
    now = turns.turn_name(t)
    return [
        sheet
        for sheet in people.present(t)
        if sheet.turn and not (sheet.turn == now and sheet.id in to_act and people.in_play(sheet))
    ]


def _waiting(t: TabletopMove) -> list[Place]:
    return [place for place in turns.block(t) if not place.done]


def _has_fallen(members: list[Character]) -> bool:
    return all(sheet.health == "down" for sheet in members)


def _starting(t: TabletopMove) -> list[Character]:
    """The fallen wait for the allies who are ahead of them, who may yet heal them."""
    groups = [turns.members(t, place) for place in _waiting(t)]
    if groups and _has_fallen(groups[0]):
        groups = groups[:1] if _anyone_can_act(t) else []
    else:
        groups = [members for members in groups if not _has_fallen(members)]
    return [sheet for members in groups for sheet in members if not sheet.turn]


def _pass_over(t: TabletopMove) -> bool:
    """Ends the turn of the fallen as soon as it has begun."""
    if not any(sheet.health == "down" for sheet in people.present(t)):
        return False
    waiting = _waiting(t)
    if waiting and not _anyone_can_act(t):
        _end_turns(t)
    elif waiting and _has_fallen(turns.members(t, waiting[0])):
        waiting[0].done = True
        t.post()
    else:
        return False
    return True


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


def _start(t: TabletopMove, sheets: list[Character]) -> bool:
    if not sheets:
        return False
    _end_timed(t, "start", [sheet.id for sheet in sheets])
    for sheet in sheets:
        sheet.turn = turns.turn_name(t)
        tracks.refill_for_turn(sheet)
        dying.roll_to_live(t, sheet)
    return True


def _end(t: TabletopMove, sheets: list[Character], defend: lingering.Defend) -> bool:
    if not sheets:
        return False
    _end_timed(t, "end", [sheet.id for sheet in sheets])
    lingers = systems.of(t) == systems.PATHFINDER and stages.here(t).sequence
    for sheet in sheets:
        sheet.turn = ""
        if lingers and people.in_play(sheet):
            lingering.end_turn(t, sheet, defend)
    return True


def _end_timed(t: TabletopMove, edge: Edge, whose: list[str]) -> None:
    for sheet in t.state.sheets:
        over = []
        for each in sheet.conditions:
            if each.until and each.until.whose in whose:
                if each.until.edge == edge and (edge == "start" or each.until.begun):
                    over.append(each)
                each.until.begun |= edge == "start"
        conditions.end(t, sheet, over)


def _end_stranded(t: TabletopMove) -> bool:
    """Ends what waits for a turn that will not come: its taker has died or left the order, or turns are over."""
    timed = [sheet for sheet in people.present(t) if any(each.until for each in sheet.conditions)]
    if not timed:
        return False
    sequences = [stage.sequence for stage in stages.every(t) if stage.sequence]
    placed = {member for sequence in sequences for place in sequence.places for member in place.members}
    in_play = {sheet.id: sheet for sheet in t.state.sheets if not conditions.is_dead(sheet)}
    has_ended_any = False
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
        has_ended_any |= bool(over)
    return has_ended_any
