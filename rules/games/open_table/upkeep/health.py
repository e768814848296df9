"""Damage, healing and Temp Hp. What follows from them is logged by `announce`, after the blow's own line."""

from msgspec.structs import replace

from rules.games.open_table.rules import systems, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields, hit_points
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, Field, Place, TabletopMove
from rules.games.open_table.state.conditions import Harm, News
from rules.games.open_table.upkeep import concentration, conditions, dying, telling
from rules.games.open_table.upkeep.conditions import CONCENTRATING
from rules.games.open_table.upkeep.keys import EventTopic, NewsKind
from rules.kit import GM, Text, UserText, text


def hp_of(sheet: Character) -> Field | None:
    return hit_points.of(sheet)


def is_down(sheet: Character) -> bool:
    """From public facts. With no system, only the condition Dead puts anyone down."""
    return sheet.health == "down" or conditions.is_dead(sheet)


def harm(t: TabletopMove, sheet: Character, amount: int, *, critical: bool = False) -> Harm:
    """`amount` is what is left after resistances."""
    hp, done, system = hp_of(sheet), Harm(max(0, amount)), systems.of(t)
    if not hp or (system != systems.NONE and conditions.is_dead(sheet)):
        return done
    hit_points.note_top(hp)
    if (temp := hit_points.number(sheet, "temp hp")) and (held := temp.amount or 0) > 0:
        done.absorbed = min(held, done.amount)
        hit_points.change(sheet, temp, held - done.absorbed)
    before, through = hp.amount or 0, done.amount - done.absorbed
    done.before, done.after = before, max(min(0, before), before - through)
    hit_points.change(sheet, hp, done.after)
    if system == systems.NONE:
        return done
    was_down = sheet.health == "down"
    hit_points.note_health(sheet, hp)
    done.health = sheet.health
    concentrates = system == systems.FIFTH_EDITION and done.amount and conditions.has(sheet, CONCENTRATING)
    if concentrates or done.after <= 0:
        _remember(t, sheet, done)
    if done.after > 0:
        sheet.news += [News(NewsKind.CONCENTRATION_CHECK, done.amount)] if concentrates else []
    elif _is_massive(system, through, max(0, before), hit_points.top(sheet, hp)) and sheet.is_of_party:
        dying.die(t, sheet, NewsKind.KILLED_OUTRIGHT)
    elif not was_down:
        dying.fall(t, sheet, critical=critical)
    elif through or (done.amount and system == systems.FIFTH_EDITION):
        dying.worsen(t, sheet, critical=critical)
    return done


def harm_by_hand(t: TabletopMove, sheet: Character, amount: int) -> Harm:
    """For `Hp -5`, whose own line may be private. So `settle` is left to tell any change of health."""
    if sheet.id == GM:
        return Harm()
    was, done = sheet.health, harm(t, sheet, amount)
    sheet.health = sheet.health if sheet.health == "down" else was
    return done


def _is_massive(system: str, damage: int, left: int, top: int) -> bool:
    return 0 < top <= (damage // 2 if system == systems.PATHFINDER else damage - left)


def _remember(t: TabletopMove, sheet: Character, done: Harm) -> None:
    done.conditions = [replace(each) for each in sheet.conditions if _follows_hp(each.name)]
    done.death_saves = sheet.death_saves and replace(sheet.death_saves)
    done.held = [(bearer.id, replace(each)) for bearer, each in conditions.held_by(t, sheet)]
    if (place := _place_of(t, sheet)) and not place.done:
        done.turn = turns.turn_name(t)


def _place_of(t: TabletopMove, sheet: Character) -> Place | None:
    """If it has one to itself."""
    return next((place for place in turns.places(t) if place.members == [sheet.id]), None)


def _follows_hp(name: str) -> bool:
    return any(condition_names.is_a(name, kind) for kind in (*dying.CONDITIONS, CONCENTRATING))


def heal(t: TabletopMove, sheet: Character, amount: int) -> Harm:
    """It wakes the fallen. With a system, it does nothing for the dead."""
    hp, done, has_system = hp_of(sheet), Harm(max(0, amount), is_healing=True), systems.of(t) != systems.NONE
    if not hp or (has_system and conditions.is_dead(sheet)):
        return done
    before = hp.amount or 0
    healed = (max(0, before) if has_system else before) + done.amount
    # A bare number that has never been higher has no known top.
    top = hit_points.top(sheet, hp) if has_system or hp.most or hp.highest else fields.LARGEST
    done.before, done.after = before, max(before, min(healed, top or healed))
    hit_points.change(sheet, hp, done.after)
    if has_system:
        if sheet.health == "down" and done.after > 0:
            dying.rise(t, sheet)
        hit_points.note_health(sheet, hp)
        done.health = sheet.health
    return done


def give_temp(t: TabletopMove, sheet: Character, amount: int) -> int:
    """They do not add up: the larger stands, and is returned. They are as private as the sheet's Hp."""
    temp, hp = hit_points.number(sheet, "temp hp"), hp_of(sheet)
    if not temp:
        temp = Field(UserText.builtin("Temp Hp"), amount=0, visibility=hp.visibility if hp else "public")
        sheet.fields.insert(sheet.fields.index(hp) + 1 if hp else len(sheet.fields), temp)
    kept = min(max(temp.amount or 0, amount), fields.LARGEST)
    hit_points.change(sheet, temp, kept)
    temp.most = None if temp.most is None else max(temp.most, kept)
    return kept


def take_back(t: TabletopMove, sheet: Character, done: Harm) -> Harm:
    """Undoes damage, and any fall or lost concentration that came of it. The result is for `told`."""
    hp, back = hp_of(sheet), Harm(done.amount, is_healing=True)
    if not hp or done.before is None or done.after is None:
        return back
    if done.absorbed and (temp := hit_points.number(sheet, "temp hp")):
        hit_points.change(sheet, temp, (temp.amount or 0) + done.absorbed)
    back.before = hp.amount or 0
    back.after = min(back.before + done.before - done.after, max(done.before, hit_points.top(sheet, hp)))
    hit_points.change(sheet, hp, back.after)
    if done.conditions is not None:
        _restore(t, sheet, done, fell=done.after <= 0)
    if systems.of(t) != systems.NONE:
        if sheet.health == "down" and back.after > 0 and done.after > 0:  # A later blow felled them.
            dying.rise(t, sheet)
        hit_points.note_health(sheet, hp)
        back.health = sheet.health
    return back


def _restore(t: TabletopMove, sheet: Character, done: Harm, *, fell: bool) -> None:
    sheet.news = []
    if fell and done.before and done.turn == turns.turn_name(t) and (place := _place_of(t, sheet)):
        place.done = False  # It was passed over for the fall.
    if fell:
        conditions.drop(sheet, *dying.CONDITIONS)
        sheet.death_saves = done.death_saves and replace(done.death_saves)
    lost_spell = not conditions.has(sheet, CONCENTRATING)
    for each in done.conditions or ():
        if lost_spell if condition_names.is_a(each.name, CONCENTRATING) else fell:
            conditions.put(sheet, replace(each))
    for bearer in t.state.sheets if lost_spell else ():
        for each in (each for bearer_id, each in done.held if bearer_id == bearer.id):
            conditions.put(bearer, replace(each))


def told(sheet: Character, done: Harm) -> Text:
    """What the table may read: "Hp 14 → 9/14", or "bloodied". It is empty if there is nothing to tell."""
    hp = hp_of(sheet)
    if done.before is None and conditions.is_dead(sheet):
        return text("dead, and past healing" if done.is_healing else "already dead")
    if not hp or hp.visibility != "public" or done.before is None:
        return text("{}", done.health)
    figure = fields.figure(replace(hp, amount=done.after))
    line = text("{} {} → {}", hp.name, done.before, figure)
    temp = hit_points.number(sheet, "temp hp")
    if not (done.absorbed and temp and temp.visibility == "public"):
        return line
    absorbed = text("{} takes {}", temp.name, done.absorbed)
    return absorbed if done.before == done.after else text("{}, {}", absorbed, line)


def announce(t: TabletopMove) -> None:
    """Logs who has fallen, died or woken, and rolls concentration checks. `upkeep.settle` calls it too."""
    dying.announce_slain(t)
    for sheet in t.state.sheets:
        while sheet.news:
            news = sheet.news.pop(0)
            if news.kind == NewsKind.CONCENTRATION_CHECK:
                concentration.check(t, sheet, news.number)
            else:
                dying.announce(t, sheet, news)
    if systems.of(t) == systems.FIFTH_EDITION:
        concentration.settle(t)


def settle(t: TabletopMove) -> None:
    """Keeps each sheet's health true to its Hp and conditions, however a person has changed them."""
    has_system = systems.of(t) != systems.NONE
    for sheet in people.present(t):
        if hp := hp_of(sheet) if has_system and (sheet.is_npc or sheet.is_player) else None:
            _follow(t, sheet, hp)
        elif sheet.health:
            sheet.health, sheet.health_before, sheet.death_saves = "", "", None
    announce(t)


def _follow(t: TabletopMove, sheet: Character, hp: Field) -> None:
    was = sheet.health
    hit_points.note_health(sheet, hp)
    if was == "down" == sheet.health:
        dying.follow_conditions(t, sheet)
    elif was == "down":
        dying.rise(t, sheet, NewsKind.RETURNS if conditions.is_dead(sheet) else NewsKind.WAKES)
    elif sheet.health == "down":
        if not conditions.is_dead(sheet):
            dying.fall(t, sheet)
    elif was not in ("", sheet.health) and hp.visibility != "public" and people.in_play(sheet):
        telling.say(t, sheet, f"is {sheet.health}.", topic=EventTopic.HEALTH, facts={"health": sheet.health})
