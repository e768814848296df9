"""The phrases that say how often, how far and at what cost."""

import re
from dataclasses import replace
from typing import cast, get_args

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.draft import Draft, Found, Phrases
from rules.games.open_table.action_lines.model import Area, Cost, Shape, Trait, Upcast, Use
from rules.games.open_table.action_lines.words import COUNT, FEET, PER_LEVEL, SUM
from rules.kit import typed

PHRASES = Phrases()
FILLERS = Phrases()  # Words that change nothing.
MOST_TIMES = 20
LONGEST_REACH = 10  # A bare distance past this is a range.
INCREMENTS = 6  # How many range increments a Pathfinder weapon carries.
RECHARGE = r"recharges?:? (?:on )?(?:an? )?(?P<face>[2-6])(?: ?(?:-|or|to) ?6|\+)?"
_SHOTS = r"(?:attack|ray|dart|beam|missile|bolt|strike|shard|target|time)s?"
_ABOVE = r"(?: (?:above|over|beyond) (?:the )?[1-9](?:st|nd|rd|th)?)?"
_LEVEL = r"(?:(?:level|lvl|lv|rank|L) ?(?P<level>10|[0-9])|(?P<nth>10|[1-9])(?:st|nd|rd|th)(?:[ -](?:level|lvl|rank))?)"
_SIZE = rf"(?P<feet>[0-9]{{1,3}}){FEET}"
_SHAPE = r"(?P<shape>cone|line|burst|cube|emanation|aura|sphere|square|radius(?:[ -](?:sphere|burst))?)"
AREA = (
    rf"{_SIZE}(?:[ -]long)?(?:,? (?:by |x )?(?P<wide>[0-9]{{1,2}}){FEET}[ -]wide)?[ -]{_SHAPE}"
    rf"(?: (?:that is )?(?P<width>[0-9]{{1,2}}){FEET} wide)?"
)
_SHAPES = {"sphere": "burst", "radius": "burst", "aura": "emanation", "square": "cube"}
_TRAITS = {
    "magic": "magical",
    "silver": "silvered",
    "conc": "concentration",
    "ba": "bonus action",
    "bonus": "bonus action",
}


@PHRASES.reads(
    rf"(?:upcast:? )?(?:\+ ?|plus )(?:(?P<times>[1-9]) {_SHOTS}|"
    rf"(?P<dice>{SUM})(?: (?:{words.KIND}|damage|healing))?){PER_LEVEL}{_ABOVE}",
    r"(?:upcast|heightened)(?: \(\+(?P<every>[1-9])\))?:? "
    rf"(?:the (?:damage|healing) increases by |\+)?(?P<dice>{SUM})(?P<times>)",
)
def _upcast(draft: Draft, found: Found) -> Draft:
    upcast = replace(draft.action.upcast or Upcast(), every=words.count(found["every"] or "1"))
    if found["times"]:
        return draft.having(upcast=replace(upcast, times=int(found["times"])))
    return draft.having(upcast=replace(upcast, dice=words.notation(found["dice"])))


@PHRASES.reads(
    rf"(?<!/)[x×] ?(?P<count>{COUNT})",
    r"(?P<count>[1-9]) ?[x×](?! ?/| per)",
    rf"(?P<count>{COUNT}) (?!target){_SHOTS}(?! ?/| per| a day)(?: of| at| each)?",
    r"(?:attacks? )?twice(?! per| a day)(?P<count>)",
)
def _times(draft: Draft, found: Found) -> Draft | None:
    return None if draft.action.times > 1 else draft.having(times=words.count(found["count"] or "2"))


@PHRASES.reads(r"attacks with (?P<names>.+)")
def _uses(draft: Draft, found: Found) -> Draft | None:
    counted = [typed.split_count(part) for part in typed.split_outside_brackets(found["names"], r" \+ ")]
    if not all(name and 0 < (1 if count is None else count) <= MOST_TIMES for name, count in counted):
        return None
    return draft.plainly(uses=(*draft.action.uses, *(Use(name, count or 1) for name, count in counted)))


@PHRASES.reads(
    rf"(?:(?:costs?|uses?|spends?|expends?):? )?(?:an? |one |1 )?{_LEVEL} (?:spell )?slot",
    r"(?:uses? |spends? )?slots? (?P<level>10|[1-9])(?P<nth>)",
)
def _slot(draft: Draft, found: Found) -> Draft:
    cost = Cost(f"Slots {found['level'] or found['nth']}")
    draft = replace(draft, is_plain=draft.is_plain or found[0].lower().startswith(("cost", "use", "spend")))
    return draft.having(costs=(*draft.action.costs, cost))


@PHRASES.reads(
    r"costs?:? (?![0-9] actions?)(?P<what>[^()]{1,60}\([^()]{1,40}\) uses|[^()]{1,70}?)"
    r"(?= \(|$| (?:and|\+) (?:[0-9]|[^()]*[0-9]$))",
    r"(?:uses?|spends?|expends?) (?P<what>[1-9] [^\W0-9][\w ]{1,30})$",
    r"(?P<what>[1-9] (?:ki|focus|sorcery)(?: points?)?)",
)
def _cost(draft: Draft, found: Found) -> Draft:
    what = found["what"]
    if first := re.fullmatch(r"([0-9]{1,6}|an?|one) (.+?)", what):
        name = re.sub(r"(?i)^(ki|focus) points?$", r"\1", first[2])
        what = f"{name[0].upper()}{name[1:]} {first[1] if first[1].isdecimal() else 1}"
    is_price = re.search(
        r"(?i)(?:\b|[0-9])(?:[cesgp]p|gold|silver|copper|coins?|credits?)\b|[$£€]|^[0-9]+$", what
    )
    is_plain = (
        found[0].lower().startswith("costs") and not is_price and re.search(r"(?i)[0-9]$|uses$|slots$", what)
    )
    return replace(draft, is_plain=draft.is_plain or bool(is_plain)).having(
        costs=(*draft.action.costs, Cost(what))
    )


@PHRASES.reads(r"(?:and|\+) (?P<what>[0-9]{1,3} [^\W0-9][\w ]{1,30}|[^\W0-9][\w ]{1,30} [0-9]{1,3})$")
def _second_cost(draft: Draft, found: Found) -> Draft | None:
    return _cost(draft, found) if re.search(r"(?i)\bcosts? ", found.string[: found.start()]) else None


@PHRASES.reads(rf"{_LEVEL}(?: spell)?", r"cantrip(?P<level>)(?P<nth>)")
def _level(draft: Draft, found: Found) -> Draft:
    return draft.having(level=int(found["level"] or found["nth"] or 0))


@PHRASES.reads(RECHARGE)
def _recharge(draft: Draft, found: Found) -> Draft:
    return draft.plainly(recharge=int(found["face"]))


@PHRASES.reads(
    rf"(?:the [\w' -]{{1,30}} (?:exhales|breathes|spits) [a-z ]{{0,50}}?)?"
    rf"(?:(?:each creature )?in )?(?:an? |area:? )?{AREA}(?: of [a-z ]{{1,30}}$)?",
    rf"{_SHAPE}:? (?:of )?{_SIZE}(?P<wide>)(?P<width>)",
)
def area(draft: Draft, found: Found) -> Draft | None:
    if re.match(r" originating from [a-z ]*the target", found.string[found.end() :]):
        return None  # It is not around its user.
    word = re.split("[ -]", found["shape"].lower())[0]
    shape = cast("Shape", _SHAPES.get(word, word))
    made = Area(shape, int(found["feet"]), int(found["wide"] or found["width"] or 5))
    return None if draft.action.area or not made.feet else draft.having(area=made)


@PHRASES.reads(
    rf"reach:? (?P<feet>[0-9]{{1,3}}){FEET}?",
    rf"{_SIZE} reach",
    r"(?:range:? )?touch(?P<feet>)$",
    r"(?P<feet>reach)$",
)
def _reach(draft: Draft, found: Found) -> Draft:
    return draft.having(reach=int(found["feet"]) if found["feet"].isdecimal() else 10 if found["feet"] else 5)


@PHRASES.reads(
    r"(?:or )?(?:ranged?|rng|thrown)(?P<step> increment)?:? "
    rf"(?P<near>[0-9]{{1,4}}){FEET}?(?: ?/ ?(?P<far>[0-9]{{1,4}}){FEET}?)?",
    rf"(?P<step>)(?P<near>[0-9]{{1,3}}[05]){FEET}?/(?P<far>[0-9]{{1,3}}0){FEET}?(?: range)?",
    rf"(?P<step>)(?P<near>[0-9]{{1,4}}){FEET}(?P<far>)(?: range|$)",
)
def _range(draft: Draft, found: Found) -> Draft | None:
    near = int(found["near"])
    far = int(found["far"]) if found["far"] else near * INCREMENTS if found["step"] else None
    if near <= LONGEST_REACH and found[0][0].isdecimal() and not far and draft.action.reach is None:
        return draft.having(reach=near)
    if found[0].lower().startswith("thrown") and "ranged" not in draft.action.traits:
        draft = draft.with_traits("melee", "ranged")
    return None if draft.action.range is not None else draft.having(range=near, long_range=far)


@PHRASES.reads(
    r"crit(?:s|ical)?(?: range)?:? (?:on )?(?:an? )?(?P<face>1[0-9])(?: ?(?:-|or) ?20|\+)?",
    r"/?(?P<face>1[5-9])-20(?:/[x×]2)?",
    r"(?:crit )?(?P<face>20)?/[x×]2",
)
def _crits(draft: Draft, found: Found) -> Draft:
    return draft.having(crits_from=int(found["face"] or 20))


@PHRASES.reads(r"(?P<trait>deadly|fatal)[ -]1?d(?P<sides>4|6|8|10|12)")
def _critical_die(draft: Draft, found: Found) -> Draft:
    return draft.having(**{found["trait"].lower(): int(found["sides"])})


@PHRASES.reads(
    rf"(?:as an? |1 |requires )?(?P<trait>{'|'.join(get_args(Trait))}|(?:{'|'.join(_TRAITS)})\.?$)(?: only)?",
    r"(?P<trait>[⤾↺⟳↻⬲]|\[reaction\])",
)
def _trait(draft: Draft, found: Found) -> Draft:
    word = found["trait"].lower().rstrip(".")
    return draft.with_traits(cast("Trait", _TRAITS.get(word, word) if word[0].isalpha() else "reaction"))


@FILLERS.reads(
    r"(?:finesse|light|heavy|two-handed|ammunition|unarmed|thrown|(?:1 |one |an )?action|[123] actions|negates)"
    r"(?=$| and )",
    r"(?:nothing|none|no damage|no effect) on a (?:save|success)|on a failed save",
    r"(?:one|1|single) (?:target|creature)$|if the target is a creature$|(?:on (?:a )?)?hit:|on (?:a )?hit",
    r"[◆◇❖⬻⬺⬽►>]+|\[(?:one|two|three)[ -]actions?\]|\[?(?:single|two|three) actions?\]?",
    r"(?:and )?(?:the target|the creature|a creature|a target|target|it)"
    r"(?= (?:is|has|must|takes|becomes|falls|makes)\b)",
    r"(?:str|dex)$|against the target$|(?:activation|casting time|range|target):|(?:the|a|each) (?:target|creature)s?$",
    r"and|then|with|[-:/.=]|→",
)
def _no_matter(draft: Draft, found: Found) -> Draft:
    return draft
