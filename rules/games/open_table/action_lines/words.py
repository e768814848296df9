"""The words and figures of which action lines are made, as regular expressions."""

import re

_SAVES = """
Str strength; Dex dexterity; Con constitution; Int intelligence; Wis wisdom; Cha charisma;
Fortitude fort; Reflex ref; Will
"""
_KINDS = """
bludgeoning bludgeon bludg blud blunt b; piercing pierce pierc p; slashing slash s; acid; cold; fire; force;
lightning; necrotic; poison; psychic; radiant; thunder; electricity electric; sonic; mental; spirit;
vitality; void; positive; negative; bleed; precision; good; evil; lawful; chaotic; physical
"""
_CONDITIONS = """
blinded charmed deafened frightened grappled incapacitated paralyzed paralysed petrified poisoned prone
restrained stunned unconscious exhaustion clumsy confused dazzled doomed drained enfeebled fascinated
fatigued fleeing flat-footed off-guard grabbed immobilized sickened slowed stupefied
"""
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _spellings(listed: str) -> dict[str, str]:
    return {word.lower(): group.split()[0] for group in listed.split(";") for word in group.split()}


SAVES, KINDS, CONDITIONS = _spellings(_SAVES), _spellings(_KINDS), tuple(_CONDITIONS.split())
SAVE = rf"(?:{'|'.join(SAVES)})\b"
KIND = rf"(?:{'|'.join(KINDS)})\b"
CONDITION = rf"(?:{'|'.join(CONDITIONS)})\b(?: [1-9]\b(?! ?(?:rounds?|rds?|turns?|min)))?"
COUNT = rf"(?:20|1[0-9]|[1-9]|{'|'.join(_COUNTS)})\b"
FEET = r"(?:[ -]?(?:feet|foot|ft)\b\.?|')"
PER_LEVEL = (
    r" ?(?:per|/|for each|for every|each|every) ?(?:(?P<every>[1-9]|two) )?"
    r"(?:spell )?(?:slot )?(?:level|lvl|rank|slot)s?\b"
)

_REFERENCE = r"(?:@\{[^{}]{1,60}\}|@\w{1,60})"
_SPELL_MOD = r"(?:(?:your )?spell(?:casting)? (?:ability )?)?mod(?:ifier)?\b"
_ABILITY = rf"(?:(?:str|dex|con|int|wis|cha|prof|level)\b(?: mod(?:ifier)?\b)?|{_SPELL_MOD})"
_DIE = r"d[0-9]{1,3}(?:(?:k[hl]?|ro?<?=?|rr<?=?|mi|min)[0-9]{1,2}|!)*"
_GROUP = rf"\((?:{_REFERENCE}|[-+*/0-9]){{1,20}}\)"
_TERM = (
    rf"(?>(?:[0-9]{{1,3}}|{_REFERENCE}|{_GROUP})?{_DIE}|[0-9]{{1,4}}|{_REFERENCE}(?:/[1-9]\b)?)"
    rf"(?:\*[0-9]{{1,2}})?(?!\w)"
)
# In "1d8 +5 to hit" and "8d6 +1d6 per level" the sign begins something else.
_NEXT_TERM = (
    rf" ?[-+] ?(?:{_TERM}|{_ABILITY}(?! sav))"
    r"(?! to hit| (?:to )?AC\b| ?(?:per|/|for each) ?(?:[1-9] )?"
    r"(?:spell|slot|level|lvl|rank)| (?:dart|ray|beam)| \([0-9]+d[0-9][^()]*\) \w+ damage)"
)
DICE = rf"{_TERM}(?:{_NEXT_TERM}){{0,9}}+"
SUM = rf"{_TERM}(?: ?[-+] ?(?:{_TERM}|{_ABILITY})){{0,9}}+"
BONUS = rf"(?:[-+] ?(?:{_TERM}|{_ABILITY})|{_REFERENCE})(?: ?[-+] ?(?:{_TERM}|{_ABILITY})){{0,9}}+"
DC = rf"(?:[0-9]{{1,2}}\b|{_REFERENCE})(?:[-+](?:[0-9]{{1,2}}\b|{_REFERENCE})){{0,5}}+"


def notation(dice: str) -> str:
    """`1d8+@Str` for "1D8 + STR mod"."""

    def respelt(found: re.Match[str]) -> str:
        word = found[0]
        if re.fullmatch(_SPELL_MOD, word, re.IGNORECASE):
            return "@{Spell Mod}"
        return word if word[0] == "@" else f"@{word.split()[0].title()}" if word[1:] else word.lower().strip()

    return re.sub(rf"{_REFERENCE}|{_ABILITY}|[ A-Z]", respelt, dice, flags=re.IGNORECASE)


def count(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS.index(word.lower()) + 1


def has_die(dice: str) -> bool:
    return bool(re.search(r"(?<![^\W0-9])d[0-9]", dice))
