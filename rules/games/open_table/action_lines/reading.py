"""Reads an action's line phrase by phrase. What no phrase fits is kept as a remark, never dropped."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.games.open_table.action_lines import details, effects, rolls, words
from rules.games.open_table.action_lines.draft import Draft
from rules.games.open_table.action_lines.model import SheetAction
from rules.kit import typed

LONGEST = 600  # What lies past this many characters is a remark.
NOTE = "note: "
# Details come first where they begin as damage does: "+1d6 per level", "3 darts".
_PHRASES = (*rolls.PHRASES, *details.PHRASES, *effects.PHRASES, *details.FILLERS)
_MAY_BE_ONE = re.compile(
    r"d[0-9]|\bDC|to.hit|attack|atk|dmg|damage|heal|cure|regain|restore|temp|thp|cost|slot|inflict|reaction|sav|basic"
    rf"|always|recharge|[⤾↺⟳↻⬲]|[0-9] {words.KIND}",
    re.IGNORECASE,
)
_SENTENCE_END = r"(?<![Vv]s)(?<!emp)\. (?=[A-Z])(?!Save|DC)|; ?"
_CLAUSE_END = r",(?! [0-9]+-foot[ -]wide) ?| \| | · "
_CONDITIONAL = re.compile(
    r"(?:(?:and|but|plus) )?(?:if|when(?:ever)?|while|until|unless|or|once|after|at the|on a (?:crit|miss|success|nat)"
    r"|on (?:crit|miss|success)|crit(?:ical)?\b.*:|miss:|success|in addition|otherwise|each time|for every)\b",
    re.IGNORECASE,
)
_WHO_IT_WORKS_ON = re.compile(
    r"if the target is an? [\w ]{0,30}creature(?: other than [\w ]+)?", re.IGNORECASE
)
_LEAVES_IT_STANDING = re.compile(r"(?:and|or|plus|until|for [0-9])\b|[(\[/+]", re.IGNORECASE)
_A_ROLL = re.compile(r"\bDC ?[0-9]|to hit|\bsav(?:e|ing)|d20|(?<![\w)])\+[0-9]+\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\]")
_WEAPON = re.compile(r"(?:\+[1-3] )?[^\W0-9][\w'-]*(?: [^\W0-9][\w'-]*){0,3}:? (?=[-+][0-9])")


def may_be_one(text: str) -> bool:
    return bool(_MAY_BE_ONE.search(text))


@lru_cache(maxsize=4096)
def read(value: str) -> SheetAction | None:
    """None if the line is no action."""
    if not may_be_one(value):
        return None
    line, *notes = re.split(rf"(?i)(?:^|[,;.] ){NOTE}", typed.tidy(typed.normalise(value)), maxsplit=1)
    if not (action := _finished(_draft(line))):
        return None
    return replace(
        action, remarks=(*action.remarks, *(typed.split_outside_brackets(notes[0], "; ") if notes else ()))
    )


def fits(line: str, clause: str) -> bool:
    """Whether the clause would be understood as the next of that line."""
    draft = _draft(line)
    after, rest = _clause(draft, clause.rstrip("."))
    return not rest and after.action.remarks == draft.action.remarks


def _draft(line: str) -> Draft:
    draft, left = Draft(SheetAction()), LONGEST
    for sentence in typed.split_outside_brackets(line, _SENTENCE_END):
        left -= len(sentence) + 1
        draft = _sentence(draft, sentence.rstrip(". ")) if left >= 0 else draft.remarking(sentence)
    return draft


def _sentence(draft: Draft, sentence: str) -> Draft:
    clauses = [clause.strip() for clause in typed.split_outside_brackets(sentence, _CLAUSE_END)]
    save = draft.action.save
    # "On a failure, it is petrified" may be about a second save, which an earlier sentence called for.
    if save and save.inflicts and draft.action.remarks and re.match("(?i)on a fail|second|failure", sentence):
        return draft.remarking(sentence)
    for at, clause in enumerate(clauses):
        is_gaze = not draft.effects and re.match("If the target can (?:see|hear)", clause)
        if is_gaze or (_WHO_IT_WORKS_ON.fullmatch(clause) and not clause.endswith(" a creature")):
            draft = draft.remarking(clause)
            continue
        draft, rest = _clause(draft, clause)
        is_prose = len(rest.split()) > 5 and draft.effects
        if rest and (is_prose or _CONDITIONAL.match(rest)) and not draft.in_brackets:
            return _after_prose(draft, [rest, *clauses[at + 1 :]])
        if rest and not draft.effects and (found := re.search(details.AREA, rest, re.IGNORECASE)):
            draft = details.area(draft, found) or draft
        draft = draft.remarking(rest)
    return draft


def _after_prose(draft: Draft, clauses: list[str]) -> Draft:
    """The rest of the sentence hangs on words that were not understood, but for details such as a cost."""
    kept = clauses[:1]
    for clause in clauses[1:]:
        after, rest = _clause(draft, clause)
        is_either_way = "two hands" in kept[0] and clause.startswith("plus")
        does_more = after.effects > draft.effects or after.action.save != draft.action.save
        if rest or after == draft or (does_more and not is_either_way):
            kept.append(clause)
        else:
            draft = after
    return draft.remarking(", ".join(kept))


def _clause(draft: Draft, clause: str) -> tuple[Draft, str]:
    """Returns the words at which it stuck, too."""
    at, last = 0, (draft, 0)
    while at < len(clause):
        if not (step := _phrase(draft, clause, at)):
            before, start = last
            # In "plus 2d6 against undead", the words that follow say when the damage counts.
            is_qualified = draft.effects > before.effects > 0 and not _LEAVES_IT_STANDING.match(clause, at)
            if is_qualified or (draft.effects == before.effects and not _says_more(draft, before)):
                draft, at = before, start
            return draft, re.sub(r"^(?:and|[-:/]) ?", "", clause[at:]) if at else clause
        if _says_more(draft, last[0]):
            last = (draft, at)
        if _says_more(step[0], draft) and not _says_more(draft, last[0]):
            last = (draft, last[1])
        draft, at = step
        at += clause[at : at + 1] == " "
    return draft, ""


def _says_more(draft: Draft, before: Draft) -> bool:
    return draft.action is not before.action or draft.on_success != before.on_success


def _phrase(draft: Draft, clause: str, at: int) -> tuple[Draft, int] | None:
    for phrase in _PHRASES:
        if (found := phrase.pattern.match(clause, at)) and (after := phrase.reader(draft, found)):
            return after, found.end()
    if found := _BRACKETS.match(clause, at):
        inner = found[1] or found[2] or ""
        if draft.in_brackets or (draft.effects and _CONDITIONAL.match(inner)):
            return draft.remarking(inner), found.end()
        for part in inner.split("; "):
            draft = _sentence(replace(draft, in_brackets=True), part)
        return replace(draft, in_brackets=False), found.end()
    if not draft.action.to_hit and not draft.effects and (found := _WEAPON.match(clause, at)):
        step = _phrase(draft, clause, found.end())
        if step and step[0].action.to_hit:
            return step[0].remarking(found[0]), step[1]
    return None


def _finished(draft: Draft) -> SheetAction | None:
    action, save = draft.action, draft.action.save
    if (
        not (action.to_hit or save or draft.is_certain)
        and action.damage
        and any(map(_A_ROLL.search, action.remarks))
    ):
        return None  # Its damage would always land, though the line says otherwise.
    if save and not action.to_hit and not draft.is_certain:
        save = replace(save, damage=action.damage + save.damage, inflicts=action.inflicts + save.inflicts)
        action = replace(action, damage=(), inflicts=())
    if save and (save.damage or draft.on_success == "basic"):
        save = replace(save, on_success=draft.on_success)
    elif draft.on_success == "half" and "reaction" in action.traits:
        action = replace(action, halves=True)
    elif draft.on_success != "none":
        action = replace(action, remarks=(*action.remarks, draft.on_success))
    defends = action.ac_bonus or action.halves or action.blocks
    if (
        action.ac_bonus
        and action.costs
        and not draft.effects
        and not {"concentration", "bonus action"} & {*action.traits}
    ):
        action = replace(action, traits=tuple(dict.fromkeys((*action.traits, "reaction"))))
    is_reaction = defends and "reaction" in action.traits
    is_rolled = draft.effects and (action.to_hit or save or action.costs or action.area or action.times > 1)
    if action.times > 1 and not (action.to_hit or save or draft.is_plain):
        is_rolled = False  # "4d6 x6" is a saved roll.
    return replace(action, save=save) if draft.is_plain or is_rolled or is_reaction else None
