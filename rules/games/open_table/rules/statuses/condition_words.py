"""Reads `Prone Goblin 2 for 3 rounds`, typed where only a condition's name was asked for."""

import re

from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.statuses import durations
from rules.games.open_table.state import TabletopGame
from rules.kit import Refusal, SeatId, UserText, packs, quote, typed

_LASTING = re.compile(r"(.+?),? (?:for )?\(?([1-9][0-9]{0,2}) rounds?\)?", re.IGNORECASE)
_PART_OF_NAME = ("by", "of", "with", "from", "against", "at", "behind", "near", "vs")  # "Charmed by Ann"


def split_until(g: TabletopGame, seat: SeatId, words: UserText) -> tuple[UserText, str]:
    """Parts `Stunned until the end of Mira's next turn`. `Cursed until dawn` is all one name."""
    if not (found := re.fullmatch(r"(.+?),? \(?(?:until|till) (.+?)\)?", typed.tidy(words), re.IGNORECASE)):
        return words, ""
    try:
        durations.read(g, seat, found[2])
    except Refusal:
        return words, ""
    return UserText(found[1]), found[2]


def read(
    g: TabletopGame, seat: SeatId, words: UserText, rounds: int | None
) -> tuple[UserText, list[str], int | None]:
    """The condition, who has it, and for how many rounds."""
    if not rounds and (lasting := _LASTING.fullmatch(typed.tidy(words))):
        words, rounds = UserText(lasting[1]), int(lasting[2])
    parts = words.split()
    if len(parts) < 2:
        return words, [], rounds
    names = {
        packs.spelling(name): option.value
        for option in people.options(people.cast(g, seat), seat)
        for name in (option.value, *option.aliases)
        if packs.spelling(name)
    }
    for at in range(1, len(parts)):
        if parts[at - 1].casefold() in _PART_OF_NAME:
            return words, [], rounds
        listed = typed.split_names(" ".join(parts[at:]), lambda name: packs.spelling(name) in names)
        who = [names.get(packs.spelling(name), "") for name in listed]
        if who and all(who):
            if not set(who) <= set(people.targets(people.editable(g, seat))):
                raise _unclear(words, "Only a GM changes a sheet that is not their own.")
            end = at - (at > 1 and parts[at - 1].casefold() in ("on", "to", "for"))
            return UserText(" ".join(parts[:end]).rstrip(",:")), who, rounds
    runs = (" ".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end))
    if any(
        packs.spelling(run) in names and run[0].isupper() and not run.endswith(("'s", "’s")) for run in runs
    ):
        raise _unclear(words, "Give the two apart, as in: name:Prone who:Goblin 2")
    return words, [], rounds


def _unclear(words: str, way_out: str) -> Refusal:
    return Refusal(f"{quote(words)} names someone. If it is all one condition, add who:me. {way_out}")
