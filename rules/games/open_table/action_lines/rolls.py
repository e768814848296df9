"""The phrases that say what is rolled to see whether an action works: a bonus to hit, or a save."""

import re
from dataclasses import replace

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.draft import Draft, Found, Phrases
from rules.games.open_table.action_lines.model import Area, Save, Trait
from rules.games.open_table.action_lines.words import BONUS, DC, FEET, SAVE

PHRASES = Phrases()
OWN_DC = "@{Spell DC}"
_ATTACK = r"(?:to[ -]hit|hit|attack(?: roll| bonus)?|atk|att|ab)"
_RANGES: tuple[Trait, ...] = ("melee", "ranged")
_LATER = r"(?:(?: ?\[|/| \()(?P<second>[-+][0-9]{1,2})/[-+][0-9]{1,2}[\])]?)?"
_SAVING = r"(?:saving throws?|saves?|sv|st)\b"
_MUST = r"(?:must |has to )?(?:each )?(?:makes?|succeeds? (?:on|at)|attempts?|rolls?) an? "


@PHRASES.reads(
    r"(?:make an? )?(?P<ranges>(?:melee|ranged)(?: or ranged)?) (?:weapon |(?P<spell>spell ))?attack(?: roll)?:?",
    r"(?P<ranges>)(?P<spell>spell) attack(?: roll)?:?",
)
def _kind_of_attack(draft: Draft, found: Found) -> Draft:
    draft = draft.with_traits(*(each for each in _RANGES if each in found["ranges"].lower()))
    has_bonus = draft.action.to_hit or re.search(r"[ :][-+] ?[0-9@]|to hit", found.string[found.end() :][:8])
    if found["spell"]:
        draft = draft.with_traits("magical")
    return draft.plainly(to_hit="+@{Spell Attack}") if found["spell"] and not has_bonus else draft.plainly()


@PHRASES.reads(
    rf"(?:1?d20 ?)?(?P<bonus>{BONUS}){_LATER} "
    r"(?P<word>to[ -]hit|to attack|(?:hit|(?:spell )?attack|atk)(?! ?:? ?[0-9])|(?:vs\.?|against) AC)",
    rf"(?P<word>{_ATTACK}) ?[:=]? ?(?:1?d20 ?)?(?P<bonus>{BONUS}){_LATER}(?: to hit)?",
    rf"(?P<bonus>[0-9]{{1,2}}){_LATER} (?P<word>to hit)",
    rf"(?P<word>{_ATTACK}:? )?1?d20(?![0-9])(?: ?(?P<bonus>{BONUS}))?{_LATER}(?: to hit)?",
    rf"(?P<word>)(?P<bonus>(?![-+] ?[0-9]*d[0-9]){BONUS}){_LATER}"
    r"(?= ?(?:$|[(\[/:]|(?:for|melee|ranged|dmg|damage|x[0-9])\b|[0-9]*d[0-9]))",
)
def _to_hit(draft: Draft, found: Found) -> Draft | None:
    if draft.action.to_hit or (
        not found["word"] and (draft.action.save or draft.action.heals or draft.is_certain)
    ):
        return None
    bonus = words.notation(found["bonus"] or "+0")
    bonus = bonus if bonus[0] in "+-" else f"+{bonus}"
    if found["second"] and bonus[1:].isdecimal() and int(bonus) - int(found["second"]) == 4:
        draft = draft.with_traits("agile")
    return (
        draft.plainly(to_hit=bonus) if "hit" in (found["word"] or "").lower() else draft.having(to_hit=bonus)
    )


@PHRASES.reads(
    rf"(?:{_MUST}|{_SAVING}:? )?DC:? ?(?P<dc>{DC}) (?P<basic>basic )?(?P<save>{SAVE})\.?(?: {_SAVING})?",
    rf"(?:{_MUST}|save:? )?(?P<basic>basic )?(?P<save>{SAVE})(?: {_SAVING})?:? "
    rf"(?:vs\.? )?(?:DC:? ?(?P<dc>{DC})|\(DC:? ?(?P<inner>{DC})\))(?: {_SAVING})?",
    rf"(?P<basic>basic )?(?P<save>{SAVE}) {_SAVING}:? (?P<dc>{DC})(?! \w| ?\()",
    rf"(?:{_MUST})?(?P<basic>basic )(?P<save>{SAVE})(?: {_SAVING})?(?P<dc>)",
    rf"(?:{_MUST})?(?P<basic>)(?P<save>{SAVE})(?: {_SAVING}|(?= (?:half|negates)))(?P<dc>)(?! ?:? ?[-+][0-9])",
)
def _save(draft: Draft, found: Found) -> Draft | None:
    if draft.action.save:
        return None
    dc = found["dc"] or found.groupdict().get("inner")
    draft = replace(draft, on_success="basic") if found["basic"] else draft
    save = Save(dc or OWN_DC, words.SAVES[found["save"].lower()])
    return draft.plainly(save=save) if dc and "DC" in found[0].upper() else draft.having(save=save)


@PHRASES.reads(rf"(?:spell )?(?:save )?DC:? ?(?P<dc>{DC})")
def _late_dc(draft: Draft, found: Found) -> Draft | None:
    save = draft.action.save
    return draft.plainly(save=replace(save, dc=found["dc"])) if save and save.dc == OWN_DC else None


@PHRASES.reads(
    r"(?:success:? )?(?:or |for |save(?:s)? (?:for )?|(?:the (?:target|creature) )?takes )?"
    r"(?:half|halves|1/2)(?: as much)?(?: damage| dmg)?(?: only)?"
    r"(?: on (?:an? )?(?:successful (?:one|save|saving throw)|success|save|pass)| if "
    r"(?:saved|successful))?(?! (?:on|if|the|of)\b)"
)
def _half(draft: Draft, found: Found) -> Draft | None:
    if "reaction" in draft.action.traits and not draft.action.save:
        return None
    return draft if draft.on_success == "basic" else replace(draft, on_success="half")


@PHRASES.reads(r"basic(?: save)?")
def _basic(draft: Draft, found: Found) -> Draft:
    return replace(draft, on_success="basic")


@PHRASES.reads(
    r"(?:first )?fail(?:ure|s)?:?|on (?:a )?(?:failed save|failure|fail):?|taking|(?P<otherwise>or)(?! range)"
)
def _on_failure(draft: Draft, found: Found) -> Draft | None:
    save = draft.action.save
    if not save or (found["otherwise"] and save.inflicts):
        return None
    is_other_damage = found["otherwise"] and save.damage and re.match(" [0-9]", found.string[found.end() :])
    return None if is_other_damage else replace(draft, is_failing=True)


@PHRASES.reads(r"against (?:disease|poison|this magic|being [a-z ]{1,30}?(?=$| or ))")
def _what_the_save_is_against(draft: Draft, found: Found) -> Draft | None:
    return draft.remarking(f"the save is {found[0]}") if draft.action.save else None


@PHRASES.reads(
    r"(?:each|every|all|any) (?:other )?creatures? within "
    rf"(?P<feet>[0-9]{{1,3}}){FEET}(?: of (?:it|you|the [\w-]+))?(?= must|$)"
)
def _all_nearby(draft: Draft, found: Found) -> Draft | None:
    return None if draft.action.area else draft.having(area=Area("emanation", int(found["feet"])))


@PHRASES.reads(
    r"(?:each|any|one|the|an?|all) (?:(?!\b(?:if|when|that (?:starts|ends|touches|hits))\b)[^,;]){1,160}?"
    r"(?= must (?:make|succeed|attempt))"
)
def _who_saves(draft: Draft, found: Found) -> Draft | None:
    if draft.action.save or re.search(rf"[0-9]{FEET}[ -](?:cone|line|radius|cube|burst|emanation)", found[0]):
        return None
    is_plain = re.fullmatch(r"\w+ (?:target|creature)s?(?: in (?:that|the) \w+)?", found[0])
    return draft if is_plain else draft.remarking(found[0])


@PHRASES.reads(r"the [^,;]{1,120}?(?= (?:deals|dealing) [0-9]+d[0-9].* \(DC )")
def _how_it_looks(draft: Draft, found: Found) -> Draft | None:
    """Pathfinder's "The dragon breathes a blast that deals 11d6 fire damage (DC 30 basic Reflex save)"."""
    return None if draft.effects else draft
