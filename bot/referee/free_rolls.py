"""`/roll` and inline `[[dice]]`. They are numbered and can be overridden, but change no state."""

import re
from collections.abc import Sequence

from bot.referee import posting
from bot.store.match import Match
from bot.store.records import LOCAL, Entry, Formula, Post
from rules.engine import GM, Refusal, Roll, SeatId, Words, notation, text
from rules.engine.chance import Chance
from rules.engine.table import Event
from rules.engine.text import Who

INLINE = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
MOST_INLINE = 10


def roll(m: Match, line: str, *, secret: bool = False) -> tuple[Entry, notation.Outcome]:
    seat = m.seat_of(m.actor)
    formula = Formula(Words(line), audience=(seat or "", GM) if secret else None)

    def read_field(name: str) -> str:
        if not seat:
            raise Refusal(
                "You hold no seat here, so you have no sheet to roll from. Type the number instead."
            )
        value = m.ruleset.roll_field(m.seen_by(seat), seat, name)
        formula.fields.append((Words(name), Words(value)))
        return value

    entry = Entry(person=m.actor, seat=seat or "", formula=formula)
    chance = Chance(m.desk.counters)
    outcome = notation.roll_line(line, chance, by=entry.seat, audience=formula.audience, field=read_field)
    _describe(entry, chance.rolls, outcome)
    m.append(entry)
    _tell_gms(m, entry, outcome)
    return entry, outcome


def roll_inline(m: Match, words: str) -> list[Entry]:
    """The results follow the quote as the bot's own lines, where no player can fake one."""
    lines = INLINE.findall(words)
    if len(lines) > MOST_INLINE:
        raise Refusal(f"One message holds at most {MOST_INLINE} inline rolls, and this has {len(lines)}.")
    return [roll(m, line)[0] for line in lines]


def redo(m: Match, old: Entry, note: Entry) -> None:
    """Works a free roll out again from its overridden dice, and posts it under the GM's note."""
    formula = old.formula
    assert formula
    if not m.people[old.person].account:
        raise Refusal("Whoever made that roll has had their words erased, its dice among them. Roll it anew.")
    chance = Chance(m.desk.counters, old.rolls)
    fields: dict[str, str] = dict(formula.fields)
    outcome = notation.roll_line(
        formula.line, chance, by=old.seat, audience=formula.audience, field=fields.__getitem__
    )
    entry = Entry(person=old.person, seat=old.seat, formula=formula)
    _describe(entry, chance.rolls, outcome)
    m.changes.posts.append(Post([m.append(note).number, m.append(entry).number]))
    m.changes.replaced.append(([old.number], note.number))
    _tell_gms(m, entry, outcome)
    if formula.audience:
        for line in outcome.lines:
            m.send_mail(old.person, entry.number, text("**Your secret roll, overridden** {}", line))


def _describe(entry: Entry, rolls: Sequence[Roll], outcome: notation.Outcome) -> None:
    audience: tuple[SeatId, ...] | None = entry.formula.audience if entry.formula else None
    entry.rolls = list(rolls)
    if audience and entry.seat != GM:
        numbers = ", ".join(f"#{roll.number}" for roll in rolls[:1])
        entry.events.append(
            Event(text("**{}** makes a secret roll{}.", Who(entry.person), numbers and f" ({numbers})"))
        )
    first, *rest = outcome.lines
    lines = [text("**{}** rolls {}", Who(entry.person), first), *rest]
    entry.events += [Event(line, "line", audience) for line in lines]


def _tell_gms(m: Match, entry: Entry, outcome: notation.Outcome) -> None:
    if not (entry.formula and entry.formula.audience):
        return
    lines = [text("**Secret roll by {}** {}", Who(entry.person), line) for line in outcome.lines]
    for gm in m.people_at(GM):
        if gm != entry.person:
            for line in lines:
                m.send_mail(gm, entry.number, line)
            if gm != m.actor and not m.channel.startswith(LOCAL):
                posting.direct(m, gm, lines, fallback=None)
