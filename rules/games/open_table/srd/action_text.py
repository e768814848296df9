"""Reads the numbers out of an action's description, such as "Melee Weapon Attack: +4 to hit, …"."""

import re
from dataclasses import replace

from rules.games.open_table.action_lines.model import (
    Area,
    Damage,
    Inflicted,
    Save,
    Shape,
    SheetAction,
    Trait,
    Until,
)

KINDS = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
_DICE = r"[0-9]{1,3}d[1-9][0-9]{0,2}(?: ?[-+] ?[0-9]{1,3})?"
_FEET = r"([0-9]{1,3}) (?:ft|feet)"
_DAMAGE = re.compile(rf"\b({_DICE}|[0-9]{{1,3}})\)? ({KINDS})(?: or ({KINDS}))? damage", re.I)
_TO_HIT = re.compile(r"([-+][0-9]{1,2}) to hit")
_SAVE = re.compile(r"DC ([0-9]{1,2}) (Str|Dex|Con|Int|Wis|Cha)[a-z]{0,9}( or \w{1,12})? saving throw", re.I)
_CONDITION = re.compile(
    r"\b(blinded|charmed|cursed|deafened|diseased|frightened|grappled|incapacitated|paralyzed|petrified"
    r"|poisoned|possessed|prone|restrained|slowed|stunned|swallowed|unconscious|weakened)\b"
)
# A sentence that adds a second condition for as long as the first lasts.
_GOES_ON = re.compile(
    r"Until th(?:is|e) (?:grapple|poison) ends|If it is \w+ or smaller|The engulfed|These effects last"
)
_NO_CONDITION = re.compile(r"\bisn't \w+|creatures? grappled|grappled by")
_UNNAMED_CONDITIONS = {
    "its speed is halved": "slowed",
    "disadvantage on Strength-based": "weakened",
    "contract a disease": "diseased",
}
_ROUNDS = {"minute": 10, "hour": 600}
_AREAS: tuple[tuple[Shape, re.Pattern[str]], ...] = (
    ("cone", re.compile(r"([0-9]{1,3})-foot cone")),
    ("line", re.compile(r"([0-9]{1,3})(?:-foot line| (?:ft\.|feet) long and [0-9]{1,2} (?:ft\.|feet) wide)")),
    ("burst", re.compile(rf"within {_FEET}\.? of (?:that point|the flash)")),
    ("burst", re.compile(r"([0-9]{1,3})-foot-radius(?: sphere|, [0-9]+-foot-tall)")),
    ("emanation", re.compile(r"([0-9]{1,3})-foot[- ]radius")),
    ("emanation", re.compile(rf"\b(?:[Ee]ach|Every) [^.]{{0,60}}?(?<!see )within {_FEET}")),
)
# What follows a second figure for damage, and the name of that way to attack.
_WAYS = {
    "two hands": "two hands",
    "shillelagh": "shillelagh",
    "enlarged": "enlarged",
    "half of its hit points": "bloodied",
    "Small or Medium form": "small",
    "at range": "thrown",
}
# What the line cannot do, in a few words for the GM.
_REMARKS = [
    (re.compile(form), remark)
    for form, remark in (
        (r"\(escape DC ([0-9]{1,2})\)", r"escape DC \1"),
        (r"restrained (?:creature|target) can make a DC ([0-9]{1,2}) Strength check", r"escape DC \1"),
        (r"(?:is|one) (?:a )?(Small|Medium|Large|Huge) or smaller", r"effect only up to \1 size"),
        (r"other than an elf or undead", "spares elves and undead"),
        (r"other than an undead|non-undead|living creature", "spares undead"),
        (r"is a humanoid|[Oo]ne humanoid", "meant for humanoids"),
        (r"one prone creature", "needs a prone target"),
        (
            r"[Oo]ne creature grappled by|a creature that is grappled|creatures? grappled by it",
            "needs a hold",
        ),
        (r"can repeat the saving throw at the end", "new try each turn"),
        (r"must repeat the saving throw at the end of its next turn", "a second failure petrifies"),
        (r"fails (?:the saving throw )?by 5 or more|result is 5 or lower", "worse on a bad failure"),
        (r"hit point maximum", "lowers top Hp"),
        (r"(pushed|pulled|flung) (?:up (?:to )?)?([0-9]{2,3}) feet", r"\1 \2 ft"),
        (rf"\(({_DICE})\) (?:\w+ damage|hit points) at the (?:start|end) of each", r"ongoing \1 a turn"),
        (rf"start of each of the \w+'s turns, the target \w+ [0-9]+ \(({_DICE})\)", r"ongoing \1 a turn"),
        (r"attaches to", "latches on"),
        (r"-1 penalty to the AC", "corrodes armour"),
        (r"Strength score is reduced by 1d4", "drains Str by a d4"),
        (r"damage dice three times", "triple dice on a critical"),
        (r"saving throw or die\b", "failure kills a weakened target"),
        (r"or drop to 0 hit points", "failure leaves no Hp"),
        (r"Strength or Dexterity saving throw", "target may use Dex"),
        (r"Each creature of (?:its|the \w+'s) choice", "may spare anyone"),
    )
]


def _sentences(words: str) -> list[str]:
    return re.split(r"(?<=\.)\s+(?=[A-Z])|\n+", words.strip())


def _damage(found: re.Match[str]) -> Damage:
    return Damage(found[1].replace(" ", ""), found[2].lower())


def _damages(sentence: str) -> tuple[tuple[Damage, ...], dict[str, tuple[Damage, ...]]]:
    """The usual damage, and that of each other way to attack."""
    found = list(_DAMAGE.finditer(sentence))[:10]
    usual: list[Damage] = []
    firsts: dict[str, Damage] = {}
    for at, each in enumerate(found):
        after = sentence[each.end() : found[at + 1].start() if at + 1 < len(found) else None]
        if way := at and next((way for words, way in _WAYS.items() if words in after), ""):
            firsts[way] = _damage(each)
        elif not re.match(r" (?:at the (?:start|end) of each|for every)", after):
            if at and not re.search(r"\b(?:plus|and)\b", sentence[found[at - 1].end() : each.start()]):
                firsts["other"] = _damage(each)
            else:
                usual.append(_damage(each))
    ways = {way: (first, *usual[1:]) for way, first in firsts.items()}
    for each in (each for each in found if each[3]):
        other = replace(_damage(each), kind=each[3].lower())
        ways[other.kind] = tuple(other if part == _damage(each) else part for part in usual)
    return tuple(usual), ways


def _inflicted(first: str, later: list[str]) -> tuple[Inflicted, ...]:
    words = " ".join(_NO_CONDITION.sub("", each) for each in (first, *filter(_GOES_ON.match, later[:2])))
    words = re.sub(r"if the \w+ has advantage.*|If the target is [^,]*grappled.*", "", words)
    for phrase, name in _UNNAMED_CONDITIONS.items():
        words = words.replace(phrase, name)
    rounds, until = None, None
    if lasts := re.search(r"for ([0-9]{1,2}) (minute|hour)", words):
        rounds = int(lasts[1]) * _ROUNDS[lasts[2]]
        rounds = rounds if 0 < rounds <= 100 else None  # Longer outlasts any fight.
    elif turn := re.search(r"until the (start|end) of (its|the [\w -]{1,30}'s) (?:next )?turn", words):
        is_targets = turn[2] in ("its", "the creature's", "the target's")
        until = Until("start" if turn[1] == "start" else "end", "target" if is_targets else "user")
    return tuple(
        Inflicted(name.capitalize()) if name == "prone" else Inflicted(name.capitalize(), rounds, until)
        for name in dict.fromkeys(_CONDITION.findall(words))
    )


def _save(words: str) -> Save | None:
    if not (found := _SAVE.search(words)):
        return None
    first, *later = _sentences(words[found.end() :])
    failures = [at for at, each in enumerate(later) if re.match("On a fail", each)]
    if failures and not (_DAMAGE.search(first) or re.search(r"\bor (?:be|fall)", first)):
        first, *later = later[failures[0] :]
    is_half = re.search(r"half as much|half the (?:\w+ )?damage", " ".join([first, *later[:4]]))
    damage = _damages(first)[0]
    return Save(
        found[1],
        found[2].capitalize(),
        "half" if is_half and damage else "none",
        damage,
        _inflicted(first, later),
    )


def _area(words: str) -> Area | None:
    for shape, form in _AREAS:
        if (found := form.search(words)) and int(found[1]):
            width = re.search(rf"{_FEET}\.? wide", words) if shape == "line" else None
            return Area(shape, int(found[1]), max(5, int(width[1])) if width else 5)
    return None


def _remarks(words: str) -> tuple[str, ...]:
    found = (match.expand(remark) for form, remark in _REMARKS if (match := form.search(words)))
    return tuple(dict.fromkeys(re.sub(r" ([-+]) ", r"\1", each) for each in found))


def _attack(words: str, bonus: str) -> dict[str, SheetAction]:
    head, _, hit = words.partition("Hit:")
    reach, far = re.search(rf"reach {_FEET}", head), re.search(r"range ([0-9]{1,4})(?:/([0-9]{1,4}))?", head)
    marks: dict[Trait, object] = {"melee": reach, "ranged": far, "magical": "Spell Attack" in head}
    # A later save is for something else, as when a kraken tries to keep its meal down.
    save = _SAVE.search(" ".join(_sentences(hit)[:2])) and _SAVE.search(hit)
    first, *later = _sentences(hit[: save.start()] if save else hit)
    damage, ways = _damages(first)
    # A hold is often told in the sentence after the damage.
    holds = later and re.match(r"(?:The target|If the target is [^,]*, it) is grappled", later[0])
    usual = SheetAction(
        to_hit=bonus,
        damage=damage,
        inflicts=_inflicted(later[0], later[1:]) if holds else _inflicted(first, later),
        save=_save(hit) if save else None,
        reach=max(5, int(reach[1])) if reach else None,
        range=int(far[1]) if far else None,
        long_range=int(far[2]) if far and far[2] else None,
        traits=tuple(trait for trait, mark in marks.items() if mark),
        remarks=_remarks(words),
    )
    made = {"": usual} | {way: _other_way(usual, way, each, head) for way, each in ways.items()}
    if "thrown" in made:
        made[""] = _in_melee(usual)
    if "Instead of dealing damage" in hit and "grapple" in hit:
        made["grapple"] = replace(usual, damage=(), inflicts=(Inflicted("Grappled"),))
        made[""] = replace(usual, remarks=())
    return made


def _in_melee(action: SheetAction) -> SheetAction:
    return replace(
        action, range=None, long_range=None, traits=tuple(t for t in action.traits if t != "ranged")
    )


def _other_way(usual: SheetAction, way: str, damage: tuple[Damage, ...], head: str) -> SheetAction:
    made = replace(usual, damage=damage)
    if way == "thrown":
        return replace(made, reach=None, traits=tuple(t for t in made.traits if t != "melee"))
    if way == "shillelagh":
        return replace(made, to_hit=_TO_HIT.findall(head)[-1], traits=("melee", "magical"))
    return _in_melee(made) if way == "two hands" and made.reach else made


def _effect(words: str) -> SheetAction | None:
    # A save that comes after a swallowing or a throw is not the action's own.
    if re.search(r"makes one \w+ attack against|is thrown up to|metal object", words):
        return None
    if found := _SAVE.search(words):
        before = words[: found.start()]
        area, far = _area(before), re.search(rf"within {_FEET}", before)
        if not area and "one or more creatures" in before and far:
            area = Area("emanation", max(5, int(far[1])))
        is_aimed = far and (not area or area.shape == "burst")
        return SheetAction(
            save=_save(words),
            times=3 if "three bolts" in before else 1,
            traits=("magical",)
            if re.search(r"magical(?:ly)?\b|this magic", words[: found.end() + 60])
            else (),
            area=area,
            range=int(far[1]) if far and is_aimed else None,
            remarks=_remarks(words),
        )
    if found := re.search(rf"\(({_DICE})\) hit points", words.partition("regains")[2]):
        heals = found[1].replace(" ", "")
        return (
            SheetAction(heals=heals, reach=5)
            if "touches" in words
            else SheetAction(heals=heals, traits=("self",))
        )
    if found := re.search(r"adds ([1-9]) to its AC against one", words):
        return SheetAction(ac_bonus=int(found[1]), traits=("reaction", "melee"))
    if re.match(r"One creature charmed [^.]{0,60} takes [0-9]", words) and (
        damage := _damages(_sentences(words)[0])[0]
    ):
        return SheetAction(damage=damage, remarks=("only on a target in its power",))
    return None


def read(description: str) -> dict[str, SheetAction]:
    """The action under "", and each other way to use it under its name, such as "two hands"."""
    words = re.sub("[−–]", "-", description).replace("*", "").replace("’", "'")
    if bonus := _TO_HIT.search(words.partition("Hit:")[0]):
        return _attack(words, f"{int(bonus[1]):+}")
    return {"": effect} if (effect := _effect(words)) else {}
