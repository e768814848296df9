"""`/roll` and inline `[[dice]]`. They are numbered and can be overridden, but change no state."""

import re
from collections.abc import Sequence

from bot.referee import posting, rooms
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, Formula, Post
from rules.dice import notation
from rules.engine import GM, Refusal, Roll, SeatId, Text, UserText, text
from rules.engine.chance import Chance, Counters
from rules.engine.model.events import CommonTopic, Event
from rules.engine.text import Who

INLINE = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
SPOILER_OR_ESCAPE = re.compile(r"\\(?P<escaped>[\\*_~|])|\|\|(?P<hidden>.+?)\|\|", re.DOTALL)
MOST_INLINE = 10


def field_of_actor(game: LoadedGame, name: str) -> str:
    if not (seat := game.seat_of(game.actor)):
        raise Refusal("You hold no seat here, so you have no sheet to roll from. Type the number instead.")
    return game.ruleset.roll_field(game.seen_by(seat), seat, name)


def _chance_here(game: LoadedGame) -> Chance:
    """Where a team's talk is secret, its dice take no number and no face that a GM has set: either would be missed."""
    counters = game.meta.counters
    is_aside = game.hides_movers and game.room_audience is not None
    if is_aside:
        name, count = counters.spend(secret=True)
        counters = Counters(counters.key(f"aside {name} {count}").hex())
    chance = Chance(counters, budget=game.budget)
    chance.audience, chance.numbered = game.room_audience, not is_aside
    return chance


def roll(
    game: LoadedGame, line: str, *, secret: bool = False, spoiler: bool = False, inline: bool = False
) -> tuple[Entry, notation.Outcome]:
    seat = game.seat_of(game.actor)
    formula = Formula(UserText(line), spoiler=spoiler, edition=notation.EDITION)

    def read_field(name: str) -> str:
        value = field_of_actor(game, name)
        formula.fields.append((UserText(name), UserText(value)))
        return value

    read = notation.read_line(line, read_field, game.budget)
    if inline:
        read.need_public()
    formula.audience = (seat or "", GM) if secret or read.secret else None
    entry = Entry(person=game.actor, seat=seat or "", formula=formula)
    chance = _chance_here(game)
    outcome = notation.roll_line(read, chance, by=entry.seat, audience=formula.audience)
    _describe(entry, chance.rolls if chance.numbered else (), outcome)
    game.append(entry)
    _tell_gms(game, entry, outcome)
    return entry, outcome


def roll_inline(game: LoadedGame, words: str) -> list[Entry]:
    """The results follow the quote as the bot's own lines, where no player can fake one."""
    lines = list(INLINE.finditer(words))
    if len(lines) > MOST_INLINE:
        raise Refusal(f"One message holds at most {MOST_INLINE} inline rolls, and this has {len(lines)}.")
    if INLINE.search(INLINE.sub("0", words)):
        raise Refusal("One inline roll stands inside another. Use round brackets there, or roll it first.")
    spoilers = [span for span in SPOILER_OR_ESCAPE.finditer(words) if span["hidden"]]
    covered = [any(s.start() < line.end() and line.start() < s.end() for s in spoilers) for line in lines]
    return [
        roll(game, line[1], spoiler=spoiler, inline=True)[0]
        for line, spoiler in zip(lines, covered, strict=True)
    ]


def as_rolled(entry: Entry, line: Text) -> Text:
    """What tells of a roll that was made inside a spoiler is a spoiler too."""
    return text("||{}||", line) if entry.formula and entry.formula.spoiler else line


def redo(game: LoadedGame, old: Entry, note: Entry) -> Entry:
    """Works a free roll out again from its overridden dice, and posts it under the GM's note."""
    formula = old.formula
    assert formula
    if not game.people[old.person].account:
        raise Refusal("Whoever made that roll has had their words erased, its dice among them. Roll it anew.")
    for rolled in old.rolls:
        rolled.key = notation.FREE_ROLL  # Schema 1 stored none.
    chance = Chance(game.meta.counters, old.rolls)
    chance.audience = game.room_audience
    fields: dict[str, str] = dict(formula.fields)
    read = notation.read_line(formula.line, fields.__getitem__, chance.budget, formula.edition)
    outcome = notation.roll_line(read, chance, by=old.seat, audience=formula.audience)
    entry = Entry(person=old.person, seat=old.seat, formula=formula)
    _describe(entry, chance.rolls, outcome)
    rooms.send(game, Post([game.append(note).number, game.append(entry).number]))
    game.changes.replaced.append(([old.number], note.number))
    _tell_gms(game, entry, outcome)
    if formula.audience:
        for line in outcome.lines:
            game.send_mail(old.person, entry.number, text("**Your secret roll, overridden** {}", line))
    return entry


def _describe(entry: Entry, rolls: Sequence[Roll], outcome: notation.Outcome) -> None:
    audience: tuple[SeatId, ...] | None = entry.formula.audience if entry.formula else None
    entry.rolls = list(rolls)
    if audience and entry.seat != GM:
        numbers = ", ".join(f"#{roll.number}" for roll in rolls[:1])
        entry.events.append(
            Event(
                text("**{}** makes a secret roll{}.", Who(entry.person), numbers and f" ({numbers})"),
                topic=CommonTopic.FREE_ROLL,
                subject=entry.seat,
            )
        )
    first, *rest = (as_rolled(entry, line) for line in outcome.lines)
    lines = [text("**{}** rolls {}", Who(entry.person), first), *rest]
    entry.events += [Event(line, "line", audience, CommonTopic.FREE_ROLL, entry.seat) for line in lines]


def _tell_gms(game: LoadedGame, entry: Entry, outcome: notation.Outcome) -> None:
    if not (entry.formula and entry.formula.audience):
        return
    lines = [text("**Secret roll by {}** {}", Who(entry.person), line) for line in outcome.lines]
    for gm in game.people_at(GM):
        if gm != entry.person:
            for line in lines:
                game.send_mail(gm, entry.number, line)
            if gm != game.actor and game.frontend.capabilities.direct_messages:
                posting.direct(game, gm, lines, fallback=None)
