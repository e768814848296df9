"""Each sheet, as one reader sees it."""

from rules.games.open_table.rules import cards, fields, people
from rules.games.open_table.state import Character, Field, TabletopGame
from rules.kit import GM, Piece, SeatId, Sheet, plural, text


def conditions(sheet: Character) -> list[Piece]:
    return [
        each.name if each.rounds is None else text("{} ({} left)", each.name, plural(each.rounds, "round"))
        for each in sheet.conditions
    ]


def hands(g: TabletopGame, sheet: Character, viewer: SeatId | None) -> list[tuple[Piece, Piece]]:
    shown: list[tuple[Piece, Piece]] = []
    for deck in sorted(g.state.decks, key=lambda deck: deck.name.casefold()):
        if held := [card for card in sheet.hand if card.deck == deck.id]:
            shown.append(
                (
                    deck.name,
                    cards.shown(g, held) if people.knows(viewer, sheet) else plural(len(held), "card"),
                )
            )
    return shown


def _line(field: Field, *, known: bool) -> dict[str, object]:
    bullets = field.layout == "bullets"
    return {
        "name": field.name,
        "colon": field.layout != "prose",
        "value": "" if bullets else fields.value_of(field) if known else fields.public_face(field),
        "bullets": field.items if bullets else [],
        "mark": field.visibility if known and field.visibility != "public" else "",
    }


def sheets(g: TabletopGame, viewer: SeatId | None) -> list[Sheet]:
    own = g.state.sheet(GM)
    shown = people.players(g)
    if own.fields or own.hand or own.conditions:
        shown.append(own)
    shown += [sheet for sheet in g.state.sheets if sheet.is_npc]
    return [
        Sheet(
            name,
            {
                "hidden": sheet.hidden,
                "lines": [_line(field, known=people.knows(viewer, sheet)) for field in sheet.fields],
                "conditions": conditions(sheet),
                "hands": hands(g, sheet, viewer),
            },
            None if sheet.is_npc else sheet.id,
        )
        for name, [sheet] in people.targets(shown, groups=False).items()
    ]
