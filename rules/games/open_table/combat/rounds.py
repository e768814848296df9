"""What a sheet has used this turn, and what comes back when its next one begins."""

from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.keys import FightRoll, FightTopic
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules import stages, systems, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.state import Character, Place, TabletopGame, TabletopMove
from rules.games.open_table.state.fights import Fight
from rules.kit import GM, SeatId, text


def _order(g: TabletopGame, sheet: Character) -> str:
    sequence = stages.of(g, sheet).sequence
    return sequence.id if sequence else ""


def fight_of(t: TabletopMove, sheet: Character) -> Fight:
    sheet.fight = sheet.fight or Fight(_order(t, sheet), sheet.turn)
    return sheet.fight


def attacks_made(t: TabletopMove, sheet: Character) -> int:
    """This turn. In free play a command stands for a turn, and an attack on another's turn is always a first."""
    if not _order(t, sheet):
        return sum((roll.key, roll.subject) == (FightRoll.ATTACK, sheet.id) for roll in t.rolls)
    return sheet.fight.attacks if sheet.fight and sheet.turn else 0


def count_attack(t: TabletopMove, sheet: Character) -> None:
    if sheet.turn:
        fight_of(t, sheet).attacks += 1


def count_use(t: TabletopMove, sheet: Character, line: Line) -> None:
    if not _order(t, sheet):
        sheet.fight = None  # In free play, to act is to let the last hit stand.
        return
    if line.action.recharge:
        fight_of(t, sheet).recharging.append(line.name)
    if "reaction" in line.action.traits:
        fight_of(t, sheet).reacted = True
    elif sheet.turn and "bonus action" not in line.action.traits:
        fight_of(t, sheet).actions += 1


def is_recharging(sheet: Character, line: Line) -> bool:
    """Lines that end in the same word share a recharge, as a dragon's two breaths do."""
    spent = sheet.fight.recharging if sheet.fight and line.action.recharge else ()
    return any(_last_word(name) == _last_word(line.name) for name in spent)


def _last_word(name: str) -> str:
    return "".join(name.partition("(")[0].casefold().split()[-1:])


def acting_for(g: TabletopGame, seat: SeatId) -> str:
    """With a system, the NPCs' turn is named after the first of their run, whether it stands or not.

    So a GM's move is still the same turn's after an override has killed or spared one of them.
    """
    own, places = turns.own_places(g, seat), turns.places(g)
    if not own or systems.of(g) == systems.NONE or not all(_is_foes(g, place) for place in own):
        return " ".join(sorted(place.members[0] for place in own))
    at = places.index(own[0])
    while at and _is_foes(g, places[at - 1]):
        at -= 1
    return places[at].members[0]


def _is_foes(g: TabletopGame, place: Place) -> bool:
    sheet = g.state.sheet(place.members[0])
    return sheet.is_npc and not sheet.ally


def only_optional_left(g: TabletopGame, seat: SeatId) -> bool:
    most = rulebooks.of(g).actions_a_turn
    places = turns.own_places(g, seat) if most else ()
    acting = [sheet for place in places for sheet in turns.members(g, place) if sheet.health != "down"]
    return bool(most and acting) and all(s.fight and s.fight.actions >= (most or 0) for s in acting)


def yet_to_act(g: TabletopGame, seat: SeatId) -> list[Character]:
    """For a seat that plays a hero and NPCs in one turn: whichever of the two has done nothing so far."""
    up = [sheet for place in turns.own_places(g, seat) for sheet in turns.members(g, place)]
    sides = [[sheet for sheet in up if sheet.is_npc == is_npc] for is_npc in (False, True)]
    idle = (side for side in sides if all(sides) and not any(s.fight and s.fight.actions for s in side))
    return [sheet for side in idle for sheet in side if sheet_actions.of(people.readable(seat, sheet))]


def settle(t: TabletopMove) -> None:
    """It follows `Character.turn`, and so never sees a turn that the fallen lose."""
    for sheet in t.state.sheets:
        if not (fight := sheet.fight):
            continue
        if fight.order != _order(t, sheet):
            sheet.fight = None
            continue
        if fight.turn != sheet.turn:
            if fight.turn:
                fight.hits = [hit for hit in fight.hits if not hit.earlier]
            fight.turn, fight.actions, fight.attacks = sheet.turn, 0, 0
            if sheet.turn:
                _begin_turn(t, sheet, fight)
        now = stages.round_of(t, stages.of(t, sheet))
        fight.hits = [hit for hit in fight.hits if now <= hit.round + 1]
        if fight == Fight(fight.order, fight.turn):
            sheet.fight = None


def _begin_turn(t: TabletopMove, sheet: Character, fight: Fight) -> None:
    fight.hits, fight.reacted = [] if fight.reacted else fight.hits, False
    for hit in fight.hits:
        hit.earlier = True
    held = lines.of(t, GM, sheet) if fight.recharging and sheet.health != "down" else None
    for name in list(fight.recharging) if held is not None else ():
        line = held and held.get(name.casefold())
        with stages.at(t, stages.of(t, sheet)):
            if not line or _recharges(t, sheet, line):
                fight.recharging.remove(name)


def _recharges(t: TabletopMove, sheet: Character, line: Line) -> bool:
    label = text("Recharge, {}", sheet.name)
    die = t.roll(FightRoll.RECHARGE, label, 1, by=people.controller(t, sheet), subject=sheet.id)
    is_back = die.total >= line.action.recharge
    note = text("{}'s {} {}", sheet.name, line.name, "is ready again" if is_back else "is not ready yet")
    t.aside("**Recharge** {} {}.", die, note, topic=FightTopic.NOTE, subject=sheet.id, facts={"note": note})
    return is_back
