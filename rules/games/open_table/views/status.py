"""The status block, apart from its sheets."""

from collections.abc import Iterator

from rules.games.open_table.rules import random_tables, stages, turns
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Field, TabletopGame
from rules.kit import Piece, SeatId, Text, join, meter, plural, series, text

COUNTERS_IN_HEADLINE = 4
PLAYED_SHOWN = 5
LONGEST_DRAWN_CLOCK = 12


def _counter(field: Field) -> Text:
    value: Piece = fields.value_of(field)
    if field.most and field.most <= LONGEST_DRAWN_CLOCK and field.amount is not None:
        value = join([meter(field.amount, field.most, LONGEST_DRAWN_CLOCK), *field.items], " ")
    shown = text("{} {}", field.name, value)
    return shown if field.visibility == "public" else text("{} (private)", shown)


def _round(g: TabletopGame) -> str:
    """The game's rounds only rise, so a later fight counts its own."""
    sequence = stages.here(g).sequence
    earlier = sequence.first_round - 1 if sequence else 0
    return f"Round {g.round - earlier} of this scene" if earlier else f"Round {g.round}"


def headline(g: TabletopGame) -> Text:
    due = [turns.title(g, place) for place in turns.due(g)]
    up = text("{}: {} to act", _round(g), series(due)) if due else "Free play"
    return join([up, *counters(g)], " · ")


def counters(g: TabletopGame) -> list[Text]:
    """Those that are always in sight."""
    public = [counter for counter in g.state.counters if counter.visibility == "public"]
    return list(map(_counter, public[:COUNTERS_IN_HEADLINE]))


def overview(g: TabletopGame) -> Iterator[Piece]:
    beyond = [c for c in g.state.counters if c.visibility == "public"][COUNTERS_IN_HEADLINE:]
    if beyond := beyond + [counter for counter in g.state.counters if counter.visibility != "public"]:
        yield text("**Counters** {}", join(map(_counter, beyond), " · "))
    for deck in sorted(g.state.decks, key=lambda deck: deck.name.casefold()):
        parts: list[Piece] = [f"{plural(len(deck.cards), 'card')} left"]
        parts += [f"{len(deck.discards)} discarded"] if deck.discards else []
        if deck.played:
            earlier = len(deck.played[:-PLAYED_SHOWN])
            more = f" and {earlier} more" if earlier else ""
            parts.append(text("face up: {}{}", join(deck.played[-PLAYED_SHOWN:]), more))
        yield text("**{}** {}", deck.name, join(parts, " · "))
    if tables := random_tables.names(g):
        yield text("**Random tables** {}", join(tables))
    for question in g.questions:
        yield text("{} · waiting for {}", question.ask.title, series(map(g.seat, question.unanswered)))


def turn_sequence(g: TabletopGame) -> Iterator[tuple[Piece, SeatId | None]]:
    for place in turns.places(g):
        if turns.members(g, place):
            score = "" if place.score is None else f" · {place.score}"
            is_idle_npc = g.state.sheet(place.members[0]).is_npc and place not in turns.due(g)
            is_down = all(sheet.health == "down" for sheet in turns.members(g, place))
            name = text("{}{}{}{}", turns.title(g, place), score, " · down" * is_down, " ✓" * place.done)
            yield name, None if is_idle_npc else turns.controller(g, place)
