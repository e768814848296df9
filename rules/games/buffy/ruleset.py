"""Buffy, as the engine sees it."""

from collections.abc import Iterable, Sequence

from rules.games.buffy import (
    picture,
    policy,
    questions,
    seats,
    secrecy,
    setup,
    soundness,
    topics,
    turns,
    views,
)
from rules.games.buffy.actions import attack, cards, move, sorcery
from rules.games.buffy.content import EVIL, GOOD
from rules.games.buffy.hands import ChooseCorner, Discard, Rehide, Trim
from rules.games.buffy.moon import Advance, ChooseShelter, Daylight, Flee
from rules.games.buffy.scenarios import SCENARIOS
from rules.games.buffy.scenarios.first_evil import ChooseHost, Possession
from rules.games.buffy.scenarios.kaboom import ChooseBomb
from rules.games.buffy.scenarios.uninvited import ChooseRefuge, Evict
from rules.games.buffy.setup import Deal
from rules.games.buffy.spells import ChoosePull
from rules.games.buffy.state import BuffyGame, BuffyTable, Scenarios, Sunnydale
from rules.games.buffy.turns import Begin, ChooseServant, Close, Next
from rules.kit import Option, Order, Picture, Piece, Ruleset, Seat, SeatId, Sheet, Stream, Text, Topic


class Buffy(Ruleset[Sunnydale, Scenarios]):
    name = "buffy"
    title = "Buffy the Vampire Slayer"
    blurb = "One player is Evil and up to four are the Scooby Gang, in 30 scenarios across Sunnydale"
    credit = (
        "After Buffy the Vampire Slayer: The Game (Hasbro/Milton Bradley, 2000), with fan scenarios by Matthew "
        "Schutt, Chloe Reynolds and Laurence Sutton. This is an unofficial fan tool, with a board of its own."
    )
    how_to_play = (
        "One player is Evil and the rest share the heroes. The scenario gives each side its goal.",
        "The bot rolls each pawn's movement. Move it, then end its turn with an attack, draw, search or cast.",
        "Moons on the dice bring werewolves and Sunrise. /turn shows your choices, with their odds.",
    )
    sample_orders = "move next to Spike; attack Spike"
    state_type = Sunnydale
    steps = (
        Trim,
        Rehide,
        Advance,
        Daylight,
        Flee,
        Close,
        Next,
        Begin,
        Deal,
        Possession,
        Evict,
        ChooseCorner,
        ChooseShelter,
        ChoosePull,
        ChooseRefuge,
        Discard,
        ChooseServant,
        ChooseHost,
        ChooseBomb,
    )
    max_players = 5
    scenarios = tuple(Option(scenario.slug, scenario.title, scenario.slug) for scenario in SCENARIOS.values())
    preset_kinds = questions.STANDING_ORDERS
    actions = (
        *(move.move, attack.attack, cards.draw, sorcery.search, sorcery.cast_),
        *(cards.play, cards.give, cards.swap, cards.discard, move.done),
    )

    def builtin_content(self) -> Scenarios:
        return SCENARIOS

    def new_state(self) -> Sunnydale:
        return Sunnydale()

    def characters(self, g: BuffyGame) -> list[Option]:
        return seats.free_characters(g)

    def on_join(self, t: BuffyTable, seat: Seat) -> None:
        seat.side = EVIL if seat.character == EVIL else GOOD

    def start(self, t: BuffyTable) -> None:
        setup.start(t)

    def turn_of(self, g: BuffyGame) -> list[SeatId]:
        return turns.turn_of(g)

    def settle(self, t: BuffyTable) -> None:
        turns.settle(t)

    def only_optional_left(self, g: BuffyGame, seat: SeatId) -> bool:
        return turns.has_no_action(g)

    def default_move(self, g: BuffyGame, seat: SeatId) -> Order:
        return policy.stand_still(g, seat)

    def sensible(self, g: BuffyGame, seat: SeatId, luck: Stream) -> Order | None:
        return policy.next_move(g, seat, luck)

    def problems(self, g: BuffyGame) -> Iterable[str]:
        return soundness.problems(g)

    def audit(self, g: BuffyGame) -> Iterable[str]:
        return soundness.audit(g)

    def conceal(self, g: BuffyGame, viewer: SeatId | None) -> None:
        secrecy.conceal(g, viewer)

    def headline(self, g: BuffyGame) -> Text:
        return views.headline(g)

    def overview(self, g: BuffyGame, viewer: SeatId | None) -> Sequence[Piece]:
        return list(views.overview(g))

    def sheets(self, g: BuffyGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return views.sheets(g)

    def turn_sequence(self, g: BuffyGame) -> Sequence[tuple[Piece, SeatId | None]]:
        return views.turn_sequence(g)

    def panel(self, g: BuffyGame, seat: SeatId) -> Sequence[Piece]:
        return list(views.panel(g, seat))

    def picture(self, g: BuffyGame, viewer: SeatId | None) -> Picture:
        return picture.draw(g, viewer)

    def topics(self, content: Scenarios) -> Sequence[Topic]:
        return list(topics.topics(content))
