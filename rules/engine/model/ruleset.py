"""What a game gives the engine. Pace, history, overrides and every front end come from this alone."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, cast

from rules.engine.dice import Roll, Stream
from rules.engine.errors import Refusal
from rules.engine.model.actions import Action, GameOption, Preset
from rules.engine.model.game import AnyGame, Game
from rules.engine.model.move_context import MoveContext
from rules.engine.model.phases import LiveCard, Phase
from rules.engine.model.plans import Plan
from rules.engine.model.position import C, Order, S, Seat, SeatId, order
from rules.engine.model.rooms import Room
from rules.engine.model.steps import Ask, Step
from rules.engine.model.story import Passage, Story, passage
from rules.engine.model.views import Picture, Sheet, Topic
from rules.engine.names import Option
from rules.engine.text import Piece, Text

DONE = "done"
CardPlace = tuple[Any, Any]  # A list and an index, or a dict and a key.
_NO_STORY = Story()


class Ruleset(ABC, Generic[S, C]):
    """Subclass it, and offer one instance as `RULESET`. Keep nothing on `self`: all games share it.

    `S` is the saved state. `C` is content that never changes: cards, maps and tables, or `None`.

    Not promised: `ready_turns`, `shortcuts`, `glossary`, `shows_picture`, `has_done`, `has_plans`,
    `has_ready_turns`, `has_live_card`, `has_removal`, `has_picture`, `has_hidden_order`, `default_option`,
    `one_round_presets`, `can_save`, `old_short_verbs`.
    """

    name: str  # Its stored key and slash command, in lower case.
    title: str  # As players see it, in at most 80 characters.
    blurb: str  # One line of at most 100 characters.
    credit: str  # Whose game it is, and which values are house values.
    how_to_play: Sequence[str]  # Three short lines.
    sample_orders: str  # A typical `/do` line.
    min_players: int = 2
    max_players: int = 6
    actions: Sequence[Action]  # As the panel lists them. One named "done", if any, ends a turn.
    preset_kinds: Sequence[Preset] = ()  # Its standing orders.
    options: Sequence[GameOption] = ()  # Its variants. Read one with `g.option`.
    scenarios: Sequence[Option] = ()  # The first is the default.
    late_joins: bool = False  # Whether a seat may be added after the start.
    old_short_verbs: Mapping[
        str, str
    ] = {}  # Abbreviations that later actions made ambiguous, and what each means.
    own_names: bool = False  # Whether `/game join` takes any name, besides those offered.
    players_names: bool = False  # Whether someone who gives no name goes by their own.
    endless: bool = False  # No ending, and at times nobody owes a move.
    has_stand_in: bool = True  # Whether `/game add-bot` may fill a seat.
    late_packs: bool = False  # Whether `/gm pack` works after the start.
    needs_kit: int = 1  # The least `rules.kit.VERSION` that it runs on.
    sheet_template: str = ""  # For a plug-in: the Jinja of a sheet, in place of `templates/sheet.j2`.

    # Content and saves. Whatever is declared here is stored, and must never change its spelling.

    state_type: type[S]  # A subclass of `Saved`.
    version: int = 1  # Of the state's shape. To change a released one, raise this and write `migrate`.
    steps: Sequence[type[Step | Ask]] = ()  # All that it may schedule or ask.
    content_type: type[C] | None = None  # For a game that takes packs: they are stored as this, once read.
    roll_keys: Iterable[str] = ()  # Every `key` that it gives `t.roll`. A tuple or a StrEnum will do.
    draw_keys: Iterable[str] = ()  # Of `shuffle`, `pick`, `draw` and `reveal`, besides ids.
    event_topics: Iterable[str] = ()  # Every `topic` that it gives an event.

    @abstractmethod
    def builtin_content(self) -> C:
        """What `g.content` holds unless a pack replaces it. It may be None."""

    def read_pack(self, data: bytes, *, judge: bool = True) -> C:
        """The content in a file of `/gm pack`, or a refusal.

        Without `judge`, apply no limit: the file is one that was accepted once, and stored as it came.
        """
        raise Refusal(f"{self.title} takes no packs.")

    def read_file(self, name: str, data: bytes, current: C) -> C:
        """The content once this file is loaded. Override it to take a file that only adds to `current`."""
        return self.read_pack(data)

    def write_pack(self, content: C) -> bytes:
        """The content as a file that `read_pack` takes."""
        raise Refusal(f"{self.title} takes no packs.")

    def on_pack(self, t: MoveContext[S, C]) -> None:
        """`t.content` has just been replaced."""

    def migrate(self, position: dict[str, Any], version: int) -> None:
        """Edits a saved game's raw JSON from `version` to the next. The state is `position["state"]`."""

    def upgrade_roll(self, roll: Roll) -> None:
        """Gives a roll that schema 1 stored its `key`, from its label of the day: "Evil die" is "evil-die"."""
        roll.key = re.sub(r"\W+", "-", str(roll.label).casefold()).strip("-")

    # Setting up

    @abstractmethod
    def new_state(self) -> S:
        """The state in the lobby, before any seat is taken or any die is rolled."""

    @abstractmethod
    def characters(self, g: Game[S, C]) -> Sequence[Option | str]:
        """What `/game join` may still choose. The first is the default."""

    def on_join(self, t: MoveContext[S, C], seat: Seat) -> None:
        """The seat is already in `t.seats`. With `late_joins`, the game may have started.

        Before the start it must not read the scenario or options, which the GM may still change.
        """

    def on_leave(self, t: MoveContext[S, C], seat: Seat) -> None:
        """In the lobby only. After the start a seat stays, for the next player to take."""

    def lobby(self, g: Game[S, C]) -> Sequence[Piece]:
        """Extra public lines for the lobby post. No other view is asked for before the start."""
        return ()

    def players_needed(self, g: Game[S, C]) -> int:
        """The fewest with which this scenario and these options can start."""
        return self.min_players

    def why_not_ready(self, g: Game[S, C]) -> str:
        """Which seat must still be taken, where numbers alone are not enough."""
        return ""

    @abstractmethod
    def start(self, t: MoveContext[S, C]) -> None:
        """Deals, and logs the opening post. It is round 1. May refuse."""

    # Turns

    @abstractmethod
    def turn_of(self, g: Game[S, C]) -> Sequence[SeatId]:
        """Who may take a turn now, from public facts. The first is moved first at a deadline."""

    def acting_for(self, g: Game[S, C], seat: SeatId) -> str:
        """The ids of whoever this seat's turn would move now, or "". A replayed order never moves another."""
        return seat if seat in self.turn_of(g) else ""

    def is_endless(self, g: Game[S, C]) -> bool:
        """`endless`, where it depends on the scenario or options."""
        return self.endless

    def why_no_turns(self, g: Game[S, C]) -> str:
        """The refusal of a turn's action while it is nobody's turn."""
        return "It is nobody's turn just now. /turn shows what is open."

    def settle(self, t: MoveContext[S, C]) -> None:
        """Runs whenever the agenda is empty, GM edits included: end a spent turn, test for a win."""

    def only_optional_left(self, g: Game[S, C], seat: SeatId) -> bool:
        """Whether this turn may end by itself, with `done`, after a quiet while."""
        return False

    def shared_clock(self, g: Game[S, C]) -> str | None:
        """Where players go in any order, a name for the period that shares one deadline."""
        return None

    def holds_up(self, g: Game[S, C], seat: SeatId) -> bool:
        """Whether this seat's half-finished turn or answer keeps others waiting, so is made for it in 15 minutes."""
        return False

    def default_move(self, g: Game[S, C], seat: SeatId) -> Order | None:
        """The next step of a missed turn. Asked again until the turn ends.

        None is the first legal move, skipping actions with `by_bots=False` and preferring on-turn ones.
        """
        return order(DONE) if self.has_done else None

    def sensible(self, g: Game[S, C], seat: SeatId, luck: Stream) -> Order | None:
        """A stand-in's next move, from the seat's view. None leaves it to `default_move`.

        It must be legal. Answer a question with `order("choose", option=...)`.
        """
        return None

    def random_move(self, g: Game[S, C], seat: SeatId, luck: Stream) -> Order | None:
        """The move of `simulate --policy random`. None is any legal one."""
        return None

    def why_silent(self, g: Game[S, C], seat: SeatId, *, whisper: bool) -> str | None:
        """Why this seat may not speak to the table, or whisper to a player. `g` is whole."""
        return None

    def remove(self, t: MoveContext[S, C], seat: SeatId) -> None:
        """Override it to have `/gm remove` put a seat out of a running game, rather than leave it open."""

    def rooms(self, g: Game[S, C]) -> Sequence[Room]:
        """Those that are open now. `g` is whole, secrets and all."""
        return ()

    def hides_moves(self, g: Game[S, C]) -> bool:
        """Whether move numbers must hide that a seat has moved at all. Decide it from public facts.

        With phases, a move that has no public event then leaves no public trace, and none can be undone.
        """
        return False

    def hidden_decks(self, g: Game[S, C]) -> Mapping[str, Sequence[CardPlace]]:
        """By draw key, the places whose cards a GM may have shuffled among themselves. See `zones.decks`."""
        return {}

    # Phases, which take the place of each seat's own clock.

    phase_hours: Mapping[str, float] = {}  # By kind. Each kind is also an option, such as `day=36h`.

    def phase(self, g: Game[S, C]) -> Phase | None:
        """The one that is running. `g` is whole."""
        return None

    def end_phase(self, t: MoveContext[S, C]) -> None:
        """At its deadline, or on `/gm skip`. It must start another phase, or end the game."""

    def wants_to_move(self, g: Game[S, C], seat: SeatId) -> bool:
        """In a phase, a stand-in moves while this holds. `g` is whole, so read only what the seat knows."""
        return seat in self.turn_of(g)

    def live_card(self, g: Game[S, C]) -> LiveCard | None:
        """From a spectator's view. See `show_card`."""
        return None

    # The planner, which suggests turns and plays for stand-ins

    planning_steps: int = 400  # For at most 300 ms. A trial costs 1, an order 1 and a `sensible` move 2.

    def plans(self, g: Game[S, C], seat: SeatId) -> Iterable[Plan]:
        """Up to 40 ways to play the rest of this turn, or to answer. With none, `sensible` plays.

        `g` is the seat's view, and must not be changed.
        """
        return ()

    def ready_turns(self, g: Game[S, C], seat: SeatId) -> Sequence[Plan]:
        """For a game with no stand-in: up to three turns to suggest as they are, on or off turn. Keep it quick."""
        return ()

    def shortcuts(self, g: Game[S, C], seat: SeatId) -> Sequence[str]:
        """The actions that get a button beside the suggestions, or beside a long menu."""
        return ()

    def worth(self, g: Game[S, C], seat: SeatId) -> float:
        """How well things stand for the seat, on any scale, in a copy that has been through `guess`.

        It must count a win or a loss, and what the others can do next.
        """
        return float(g.ending is not None and seat in g.ending.winners)

    def imagine_next_turn(self, g: Game[S, C], seat: SeatId) -> bool:
        """For Plan ahead: changes this copy of the seat's view as if its next turn began. False if none will."""
        return False

    # Validation

    def problems(self, g: Game[S, C]) -> Iterable[str]:
        """What would stop the rules from running: unknown ids, negative counts. Guards `/gm set`."""
        return ()

    def audit(self, g: Game[S, C]) -> Iterable[str]:
        """What legal play never breaks but a GM may, such as the number of cards. For simulations."""
        return ()

    # Views. Each is handed a copy that has been through `conceal`, as are options and policies.

    @abstractmethod
    def conceal(self, g: Game[S, C], viewer: SeatId | None) -> None:
        """Blanks out, in this copy, all that `viewer` may not know.

        `viewer` is a seat, `GM` for a GM with no seat, or None for a spectator. It runs in the lobby too.
        """

    def long_lists(self, state: S) -> Sequence[list[Any]]:
        """For speed: lists whose items `conceal` may drop but never alters. Views share those, uncopied."""
        return ()

    def guess(self, g: Game[S, C], viewer: SeatId | None, luck: Stream) -> None:
        """Fills what `conceal` blanked in this copy with something that may be true, so that it can be played on."""

    @abstractmethod
    def headline(self, g: Game[S, C]) -> Text:
        """The position in one line. It closes each post and opens the status block."""

    def overview(self, g: Game[S, C], viewer: SeatId | None) -> Sequence[Piece]:
        """The lines of the status block above the sheets. In a game of phases, of a GM's panel too."""
        return ()

    @abstractmethod
    def sheets(self, g: Game[S, C], viewer: SeatId | None) -> Sequence[Sheet]:
        """The status block's spoilers, usually one for each seat. It may give none."""

    def full_sheets(self, g: Game[S, C], viewer: SeatId | None) -> Sequence[Sheet]:
        """For `/sheet`, which has room for more than the status block."""
        return self.sheets(g, viewer)

    def turn_sequence(self, g: Game[S, C]) -> Sequence[tuple[Piece, SeatId | None]]:
        """The numbered list that closes the status block: who, and the seat that plays them."""
        return [(seat, seat.id) for seat in g.seats]

    @abstractmethod
    def panel(self, g: Game[S, C], seat: SeatId) -> Sequence[Piece]:
        """The top of `/turn`, for someone who has not read the rules: where I am, what I hold, what next."""

    def picture(self, g: Game[S, C], viewer: SeatId | None) -> Picture | None:
        """The board, as this viewer may see it."""
        return None

    def shows_picture(self, g: Game[S, C]) -> bool:
        """Whether `picture` has one now, for a game that only sometimes does."""
        return self.has_picture

    @abstractmethod
    def topics(self, content: C) -> Sequence[Topic]:
        """`/rules`. Actions, options and standing orders have entries already; one here adds to them."""

    def glossary(self, g: Game[S, C] | None) -> Sequence[Topic]:
        """More for `/rules`, found only by name. Cache it. `g` is None where no game is on."""
        return ()

    def roll_field(self, g: Game[S, C], seat: SeatId, name: str) -> str:
        """What `@name` stands for in a free roll: a number or dice."""
        raise Refusal(f"{self.title} has no sheet fields to roll with. Type the number instead.")

    # The story. For a post, each hook but `remark` is handed a spectator's copy.

    def story(self) -> Story:
        """The cast, and the lines that tell each kind of event. It is asked for often, so cache it."""
        return _NO_STORY

    def opening(self, g: Game[S, C]) -> Passage:
        """The premise, on the game's first card."""
        return passage(self.title, self.blurb)

    def goal(self, g: Game[S, C]) -> Text | None:
        """How the game is won, in a sentence or two."""
        return None

    def threat(self, g: Game[S, C]) -> Text | None:
        """What presses now, in one short sentence. It is in each ping, round summary, panel and recap."""
        return None

    def meters(self, g: Game[S, C], seat: SeatId | None) -> Sequence[Piece]:
        """A line or two of what matters after this seat's turn, or to the whole table. See `meter`."""
        return [self.headline(g)]

    def playing(self, g: Game[S, C], seat: SeatId) -> str:
        """Where a seat plays several characters, the one that its ping names and its panel pictures."""
        return g.seat(seat).character

    def finale(self, g: Game[S, C]) -> Passage | None:
        """How the story ends, above the ending's own summary."""
        return None

    def why_won(self, g: Game[S, C], seat: SeatId) -> Piece:
        """What one of the winners did to win."""
        return ""

    def standings(self, g: Game[S, C]) -> Sequence[Piece]:
        """What follows the winners: the scores, or why the others did not win.

        If a GM stops a game of phases, it is asked with no `g.ending`, and `g` as a GM sees it.
        """
        return ()

    def remark(self, g: Game[S, C], seat: SeatId, move: Order, luck: Stream) -> str:
        """What a stand-in says as it makes this move. It is public, though `g` is the seat's own view."""
        return ""

    # What the engine works out from the declarations

    @property
    def has_done(self) -> bool:
        return any(action.name == DONE for action in self.actions)

    @property
    def has_plans(self) -> bool:
        return type(self).plans is not Ruleset.plans

    @property
    def has_ready_turns(self) -> bool:
        return type(self).ready_turns is not Ruleset.ready_turns

    @property
    def has_live_card(self) -> bool:
        return type(self).live_card is not Ruleset.live_card

    @property
    def has_removal(self) -> bool:
        return type(self).remove is not Ruleset.remove

    @property
    def has_picture(self) -> bool:
        return type(self).picture is not Ruleset.picture

    def has_hidden_order(self, g: Game[S, C]) -> bool:
        return not g.ending and any(len(places) > 1 for places in self.hidden_decks(g).values())

    def default_option(self, name: str) -> str:
        return next(option.values[0] for option in self.options if option.name == name)

    def one_round_presets(self) -> Sequence[str]:
        return [kind.name for kind in self.preset_kinds if kind.one_round]

    def can_save(self, step: object) -> bool:
        return type(step) in self.steps


AnyRuleset = Ruleset[Any, Any]


def rules_of(g: AnyGame) -> AnyRuleset:
    """A ruleset's hooks take a game, so a game cannot name the ruleset's type without an import cycle."""
    return cast(AnyRuleset, g.ruleset)
