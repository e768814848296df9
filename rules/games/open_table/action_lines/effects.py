"""The phrases that say what an action does: damage, healing, conditions, and a reaction's defence."""

import re
from dataclasses import replace
from typing import Literal

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.draft import Draft, Found, Phrases
from rules.games.open_table.action_lines.model import Damage, Inflicted, Until
from rules.games.open_table.action_lines.words import CONDITION, DICE, KIND

PHRASES = Phrases()
ROUNDS_IN_A_MINUTE = 10
_AMOUNT = rf"(?:[0-9]{{1,3}} ?\((?P<rolled>{DICE})\)|(?P<dice>{DICE}))"
_HP = r"(?:hp|hit points?|health)\b"
_TEMP = rf"(?:temp(?:orary|\.)? ?{_HP}|thp\b)"
_LASTS = (
    r"(?: (?:for |\()?(?P<count>[0-9]{1,3}|one|an?) (?P<unit>round|rd|turn|min(?:ute)?)s?\b\)?"
    r"| until (?:the )?(?P<edge>start|beginning|end) of "
    r"(?P<whose>its|their|your|my|(?:the )?[\w -]{1,30}'s) next turn)?"
)


def _dice(found: Found) -> str:
    return words.notation(found["rolled"] or found["dice"])


@PHRASES.reads(
    rf"(?:(?:gains?|grants?|gives?) )?{_AMOUNT} {_TEMP}",
    rf"(?:(?:gains?|grants?|gives?) )?{_TEMP}:? {_AMOUNT}",
)
def _temp_hp(draft: Draft, found: Found) -> Draft | None:
    return None if draft.action.temp_hp else draft.plainly(temp_hp=_dice(found))


@PHRASES.reads(
    rf"(?:heals?|healing|cures?)(?P<own> (?:self|yourself|myself))?(?: for)?:? {_AMOUNT}(?: {_HP})?",
    rf"(?:(?P<own>(?:you )?regain|recover)|regains|restores?) {_AMOUNT} {_HP}",
    rf"(?P<own>)\+?{_AMOUNT} (?:{_HP} )?(?:of )?(?:healing|healed|heal)",
)
def _heals(draft: Draft, found: Found) -> Draft | None:
    if draft.action.heals:
        return None
    return (draft.with_traits("self") if found["own"] else draft).plainly(heals=_dice(found))


@PHRASES.reads(r"\+(?P<bonus>[0-9]{1,2}) (?:bonus )?(?:to )?AC", r"AC \+(?P<bonus>[0-9]{1,2})")
def _ac_bonus(draft: Draft, found: Found) -> Draft:
    return draft.having(ac_bonus=int(found["bonus"]))


@PHRASES.reads(r"(?:takes? )?(?:halves?|half)(?: the| an)?(?: attack's)?(?: damage| dmg)?(?: taken)?(?! on)")
def _halves(draft: Draft, found: Found) -> Draft | None:
    return None if draft.effects and "reaction" not in draft.action.traits else draft.having(halves=True)


@PHRASES.reads(
    rf"(?:blocks?|absorbs?|hardness|reduces? (?:the )?(?:damage|dmg)(?: taken)? by) {_AMOUNT}(?: damage| dmg)?"
)
def _blocks(draft: Draft, found: Found) -> Draft:
    return draft.having(blocks=_dice(found))


@PHRASES.reads(r"always(?: hits)?|auto(?:matic(?:ally)?)?[ -]?hits?|never misses")
def _always(draft: Draft, found: Found) -> Draft:
    return replace(draft, is_certain=True, is_plain=True)


def _is_for_the_save(draft: Draft, *, is_damage: bool) -> bool:
    """After `+5 to hit, DC 11 Str save or Prone`, the first damage is still the hit's."""
    action = draft.action
    if not action.save:
        return False
    is_first = is_damage and action.to_hit and not action.damage and not action.save.damage
    return not is_first or (draft.is_failing and not action.save.inflicts)


@PHRASES.reads(
    r"(?P<plus>(?:plus|and|\+|&) ?(?:an? )?(?:extra |additional )?)?"
    r"(?:(?:takes?|deals?|dealing|does|(?:each )?(?:hits )?for|suffers?) )?"
    rf"(?P<label>(?:damage|dmg|dam)\b ?[:=]? ?)?{_AMOUNT}"
    rf"(?: (?:points of )?(?P<magic>magic(?:al)? )?(?P<kind>{KIND})\.?"
    rf"| ?[(\[](?P<inner>{KIND})[)\]]| (?!persistent|splash|extra|more|bonus)"
    rf"(?P<other>[^\W0-9][\w-]{{1,19}})(?= damage))?"
    rf"(?P<word> (?:damage|dmg)\b)?(?: ?\((?P<late>{KIND})\))?(?: each)?"
)
def _damage(draft: Draft, found: Found) -> Draft | None:
    action, dice = draft.action, _dice(found)
    kind = (found["kind"] or found["inner"] or found["late"] or found["other"] or "").lower()
    is_named = bool(kind or found["label"] or found["word"])
    is_saved = _is_for_the_save(draft, is_damage=True)
    earlier = action.save.damage if is_saved and action.save else action.damage
    # A second figure is more often another way to wield it, as in "1d8+3 (1d10+3)".
    is_other_way = earlier and not found["plus"] and (draft.in_brackets or not kind)
    if is_other_way or not (is_named or (words.has_die(dice) and not re.match("1?d(?:20|100)", dice))):
        return None
    if not is_named and (
        action.heals
        or re.match(r" (?:persistent|splash|rounds?|min|hours?|days?|[cesgp]p)", found.string[found.end() :])
    ):
        return None
    damage = (*earlier, Damage(dice, words.KINDS.get(kind, kind)))
    draft = draft.with_traits("magical") if found["magic"] else draft
    draft = (
        draft.having(save=replace(action.save, damage=damage))
        if is_saved and action.save
        else draft.having(damage=damage)
    )
    is_plain = is_named and (words.has_die(dice) or (kind in words.KINDS and bool(found["word"])))
    return replace(draft, is_plain=draft.is_plain or (is_plain and not found["plus"]))


def _lasting(name: str, found: Found) -> Inflicted:
    if found["edge"]:
        edge: Literal["start", "end"] = "end" if found["edge"].lower() == "end" else "start"
        is_theirs = re.fullmatch(r"its|their|(?:the )?(?:target|creature)'s", found["whose"], re.IGNORECASE)
        return Inflicted(name, until=Until(edge, "target" if is_theirs else "user"))
    if not found["count"]:
        return Inflicted(name)
    count = int(found["count"]) if found["count"].isdecimal() else 1
    return Inflicted(name, (count * ROUNDS_IN_A_MINUTE if found["unit"].lower()[0] == "m" else count) or None)


@PHRASES.reads(
    r"(?:(?P<word>inflicts?)|plus|be|is|are|becomes?|falls?|has|have|gains?|knocks?)?"
    r"(?: ?(?:also|knocked|magically|the))* ?"
    rf"(?P<names>{CONDITION}(?: and {CONDITION})*)(?: conditions?)?(?P<escape> \(escape DC [0-9]+\))?{_LASTS}",
    rf"(?P<word>inflicts?) (?P<names>[^\W0-9][\w' -]{{0,39}}?)(?P<escape>){_LASTS}"
    r"(?=$| \(| until | for (?:[0-9]|an? |one ))",
)
def _inflicts(draft: Draft, found: Found) -> Draft | None:
    action = draft.action
    if not (found["word"] or action.to_hit or action.save or action.damage):
        return None
    names = re.split(" and ", found["names"], flags=re.IGNORECASE)
    known = all(name.split()[0].lower() in words.CONDITIONS for name in names)
    names = [name.capitalize().replace("lysed", "lyzed") for name in names] if known else [found["names"]]
    added = tuple(_lasting(name, found) for name in names)
    draft = replace(draft, is_plain=draft.is_plain or bool(found["word"])).remarking(
        found["escape"][2:-1] if found["escape"] else ""
    )
    if action.save and _is_for_the_save(draft, is_damage=False):
        return draft.having(save=replace(action.save, inflicts=(*action.save.inflicts, *added)))
    return draft.having(inflicts=(*action.inflicts, *added))
