"""The status block, the sheets and the private panel."""

from collections.abc import Iterator

from rules.games.open_table import cards, fields, people, turns
from rules.games.open_table.actions import random_tables
from rules.games.open_table.state import Card, Character, Field, OpenGame
from rules.kit import GM, HIDDEN, Piece, SeatId, Sheet, Text, UserText, join, plural, series, text

COUNTERS_IN_HEADLINE = 4
PLAYED_SHOWN = 5
LONGEST_DRAWN_CLOCK = 12


def conceal(g: OpenGame, viewer: SeatId | None) -> None:
    state, unknown = g.state, UserText.builtin(HIDDEN)
    for deck in state.decks:
        deck.cards = [unknown] * len(deck.cards)
    if viewer == GM:
        return
    state.ids, state.counters = 0, fields.concealed(state.counters)
    state.sheets = [sheet for sheet in state.sheets if people.knows(viewer, sheet) or not sheet.hidden]
    for sheet in state.sheets:
        if not people.knows(viewer, sheet):
            sheet.fields = fields.concealed(sheet.fields)
            sheet.hand = [Card(deck, unknown) for deck in sorted(card.deck for card in sheet.hand)]
    for deck in state.decks:
        deck.discards = [unknown] * len(deck.discards)
    for table in state.tables:
        table.results = []


def _counter(field: Field) -> Text:
    shown = text("{} {}", field.name, fields.value_of(field))
    if field.most and field.most <= LONGEST_DRAWN_CLOCK and 0 <= (filled := field.amount or 0) <= field.most:
        shown = text("{} {}", shown, "●" * filled + "○" * (field.most - filled))
    return shown if field.visibility == "public" else text("{} (private)", shown)


def _round(g: OpenGame) -> str:
    """The game's rounds only rise, so a later fight counts its own."""
    earlier = g.state.order.first_round - 1 if g.state.order else 0
    return f"Round {g.round - earlier}" + " of this scene" * bool(earlier)


def headline(g: OpenGame) -> Text:
    due = [turns.title(g, place) for place in turns.due(g)]
    up = text("{}: {} to act", _round(g), series(due)) if due else "Free play"
    public = [counter for counter in g.state.counters if counter.visibility == "public"]
    return join([up, *map(_counter, public[:COUNTERS_IN_HEADLINE])], " · ")


def overview(g: OpenGame) -> Iterator[Piece]:
    beyond = [c for c in g.state.counters if c.visibility == "public"][COUNTERS_IN_HEADLINE:]
    if beyond := beyond + [counter for counter in g.state.counters if counter.visibility != "public"]:
        yield text("**Counters** {}", join(map(_counter, beyond), " · "))
    for deck in sorted(g.state.decks, key=lambda deck: deck.name.casefold()):
        parts: list[Piece] = [f"{plural(len(deck.cards), 'card')} left"]
        parts += [f"{len(deck.discards)} discarded"] if deck.discards else []
        if deck.played:
            earlier = len(deck.played[:-PLAYED_SHOWN])
            parts.append(
                text(
                    "face up: {}{}", join(deck.played[-PLAYED_SHOWN:]), f" and {earlier} more" * bool(earlier)
                )
            )
        yield text("**{}** {}", deck.name, join(parts, " · "))
    if tables := random_tables.names(g):
        yield text("**Random tables** {}", join(tables))
    for question in g.position.questions:
        yield text("{} · waiting for {}", question.ask.title, series(map(g.seat, question.unanswered)))


def _conditions(sheet: Character) -> list[Piece]:
    return [
        each.name if each.rounds is None else text("{} ({} left)", each.name, plural(each.rounds, "round"))
        for each in sheet.conditions
    ]


def _hands(g: OpenGame, sheet: Character, viewer: SeatId | None) -> list[tuple[Piece, Piece]]:
    hands: list[tuple[Piece, Piece]] = []
    for deck in sorted(g.state.decks, key=lambda deck: deck.name.casefold()):
        if held := [card for card in sheet.hand if card.deck == deck.id]:
            hands.append(
                (
                    deck.name,
                    cards.shown(g, held) if people.knows(viewer, sheet) else plural(len(held), "card"),
                )
            )
    return hands


def _line(field: Field, *, known: bool) -> dict[str, object]:
    bullets = field.layout == "bullets"
    return {
        "name": field.name,
        "colon": field.layout != "prose",
        "value": "" if bullets else fields.value_of(field) if known else fields.public_face(field),
        "bullets": field.items if bullets else [],
        "mark": field.visibility if known and field.visibility != "public" else "",
    }


def sheets(g: OpenGame, viewer: SeatId | None) -> list[Sheet]:
    own = g.state.sheet(GM)
    shown = [*people.players(g), *[own] * bool(own.fields or own.hand or own.conditions)]
    shown += [sheet for sheet in g.state.sheets if sheet.is_npc]
    return [
        Sheet(
            name,
            {
                "hidden": sheet.hidden,
                "lines": [_line(field, known=people.knows(viewer, sheet)) for field in sheet.fields],
                "conditions": _conditions(sheet),
                "hands": _hands(g, sheet, viewer),
            },
            None if sheet.is_npc else sheet.id,
        )
        for name, [sheet] in people.targets(shown, groups=False).items()
    ]


def turn_sequence(g: OpenGame) -> Iterator[tuple[Piece, SeatId | None]]:
    for place in g.state.order.places if g.state.order else ():
        if turns.members(g, place):
            score = "" if place.score is None else f" · {place.score}"
            is_idle_npc = g.state.sheet(place.members[0]).is_npc and place not in turns.due(g)
            name = text("{}{}{}", turns.title(g, place), score, " ✓" * place.done)
            yield name, None if is_idle_npc else turns.runner(g, place)


def _vitals(sheet: Character) -> list[Piece]:
    tracks = [
        text("{} {}", field.name, fields.figure(field)) for field in sheet.fields if field.most is not None
    ]
    return [*tracks[:6], *_conditions(sheet)]


def panel(g: OpenGame, seat: SeatId) -> Iterator[Piece]:
    own = g.state.sheet(seat)
    yield headline(g)
    for sheet in [own, *(turns.npcs_due(g) if g.is_gm(seat) else [])]:
        if vitals := _vitals(sheet):
            yield text("**{}** {}", sheet.name, join(vitals, " · "))
    for deck, hand in _hands(g, own, seat):
        yield text("**Your hand** ({}) {}", deck, hand)
    if people.is_nameless(own):
        yield text("`/table sheet set Name: Wren` gives you a name in place of {}.", own.name)
    if seat in turns.turn_of(g):
        yield text("Post what you do, roll with `/roll`, then tap **Done**.")
    elif seat == GM:
        yield text(
            "`/table sheet set Hp -2 who:NAME` edits a sheet. See `/rules fights` and `/rules werewolf`."
        )
    elif not own.fields:
        yield text("Your sheet is blank. **Paste a sheet** fills it in one go.")
    elif not g.state.order:
        yield text("Post whenever you like. `/roll` rolls, and `/table sheet set Hp -2` keeps count.")
