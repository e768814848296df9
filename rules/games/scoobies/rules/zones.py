"""Where every card lies. Only the order of the four decks is secret, and it is secret from everyone."""

from rules.games.scoobies.state import TownGame
from rules.kit.zones import EVERYONE, CardSet, Zone


def card_sets(g: TownGame) -> list[CardSet]:
    town, printed = g.state, g.content.decks
    piles = (*(scooby.gear for scooby in town.scoobies), *town.lying.values())
    in_play = [*town.set_aside, *(item.name for pile in piles for item in pile)]
    in_play += [name for scooby in town.scoobies for name in (*scooby.abilities, *scooby.learned)]
    return [
        CardSet(
            f"the {name} deck",
            [
                Zone(deck.cards, deck=name),
                Zone(deck.discards, EVERYONE),
                Zone(in_play, EVERYONE, only=printed[name]),
            ],
            printed[name],
        )
        for name, deck in town.decks.items()
    ]
