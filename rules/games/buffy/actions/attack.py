"""The attack action and its menus."""

from collections.abc import Iterator, Sequence

from rules.games.buffy import board, cast, combat, hands
from rules.games.buffy.actions.shared import copies, declared, on_turn, unless, unless_moved
from rules.games.buffy.content import WEAPON, Card, deck_of
from rules.games.buffy.state import UNSEEN, BuffyGame, BuffyTable, Pawn
from rules.kit import Args, Kind, Option, Param, SeatId, action

NO_WEAPON = "No weapon"


class Aim:
    """The active pawn's attack on one target, while its cards are being chosen."""

    def __init__(self, g: BuffyGame, value: str, target: Pawn | None = None) -> None:
        self.g, self.pawn = g, cast.active_pawn(g)
        self.target = target or combat.targets(g, self.pawn)[value]
        self.cell = value if value in board.EVERYWHERE else self.target.cell
        self.weapons = combat.weapons(g, self.pawn, self.target, self.cell)

    def wielded(self, choice: str = "") -> list[Card]:
        """Left unsaid, it is the best Weapon that would not be used up."""
        fitting = (card for card in self.weapons if (card.name == choice if choice else not card.once))
        return list(fitting)[:1]

    def extras(self, choice: str = "") -> list[Card]:
        cards = combat.boosts(self.g, self.pawn, self.target)
        if cast.profile(self.g, self.pawn).stacks_weapons:
            cards += self.weapons
            for card in self.wielded(choice):
                cards.remove(card)
        return cards

    def odds(self, cards: Sequence[Card]) -> str:
        return combat.describe_odds(self.g, combat.plan(self.g, self.pawn, self.target, cards))


def _targets(g: BuffyGame, seat: SeatId, args: Args) -> Iterator[Option]:
    def option(value: str, target: Pawn) -> Option:
        def note() -> str:
            aim = Aim(g, value, target)
            return f"{target.life} life · {aim.odds(aim.wielded())}"

        name = cast.name(g, target)
        return Option(value, name if value == target.id else f"{value}, in case {name} is there", note)

    for value, target in combat.targets(g, cast.active_pawn(g)).items():
        yield option(value, target)


def _weapons(g: BuffyGame, seat: SeatId, args: Args) -> Iterator[Option]:
    aim = Aim(g, args["target"])
    usual = aim.wielded()

    def option(card: Card) -> Option:
        return Option(card.name, note=lambda: aim.odds([card]), default=card in usual, aliases=card.aliases)

    yield from map(option, dict.fromkeys(aim.weapons))
    if aim.weapons and aim.cell in board.BESIDE[aim.pawn.cell]:
        yield Option(NO_WEAPON, note=lambda: aim.odds([]), default=not usual)


def _cards(g: BuffyGame, seat: SeatId, args: Args) -> Iterator[Option]:
    aim, choice = Aim(g, args["target"]), args.get("weapon", "")
    return copies(aim.extras(choice), lambda card: aim.odds([*aim.wielded(choice), card]))


def _note(g: BuffyGame, seat: SeatId) -> str:
    return "; ".join(f"{o.name}: {o.detail}" for o in _targets(g, seat, {}) if o.value in g.state.pawns)


def _no_attack(g: BuffyGame, pawn: Pawn) -> str | None:
    return None if combat.targets(g, pawn) else f"No enemy is in reach. {unless_moved(g, 'Move first.')}"


_WEAPON_NAMES = [o for o in hands.ALL_CARDS if deck_of(o.value) == WEAPON]


@action(
    "attack",
    "Attack an adjacent enemy. This ends the pawn's turn",
    Param("target", "Whom to attack", on_turn(_targets), names=lambda g: (*cast.EVERYONE, *_guessable(g))),
    Param(
        "weapon",
        "The Weapon, if not your best",
        on_turn(_weapons),
        required=False,
        names=(*_WEAPON_NAMES, NO_WEAPON),
    ),
    Param(
        "cards",
        "Bonus cards to spend",
        on_turn(_cards),
        kind=Kind.MANY,
        required=False,
        names=hands.ALL_CARDS,
    ),
    blocked_reason=unless(_no_attack),
    note=_note,
    aliases=("fight",),
)
def attack(t: BuffyTable, seat: SeatId, target: str, weapon: str = "", cards: Sequence[str] = ()) -> None:
    aim = Aim(t, target)
    chosen = aim.wielded(weapon) + declared(cards, aim.extras(weapon))
    cast.activation(t).over = True
    combat.attack(t, combat.plan(t, aim.pawn, aim.target, chosen), aim.cell)


def _guessable(g: BuffyGame) -> Sequence[str]:
    return board.CELLS if any(UNSEEN in pawn.marks for pawn in g.state.living()) else ()
