"""The open table, as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from rules.games.open_table import keys
from rules.games.open_table.battle_map.picture import drawing
from rules.games.open_table.combat import rounds
from rules.games.open_table.combat.sheets import defences
from rules.games.open_table.content import pack, single_file
from rules.games.open_table.content.pack import Pack
from rules.games.open_table.keys import DrawKey, EventTopic, RollKey
from rules.games.open_table.menu import ACTIONS, OLD_SHORT_VERBS, PARTS
from rules.games.open_table.rules import cards, random_tables, rolling, stages, systems, turns, validation
from rules.games.open_table.rules.questions import RollCall, SealedQuestion, Vote
from rules.games.open_table.scenes import views as scene_views
from rules.games.open_table.srd import glossary
from rules.games.open_table.state import Character, Field, Place, Tabletop, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import boundaries
from rules.games.open_table.views import panel, sheets, status, story, topics, visibility
from rules.games.open_table.views.suggestions import offers
from rules.kit import (
    GM,
    Passage,
    Picture,
    Piece,
    Plan,
    Roll,
    Room,
    Ruleset,
    Seat,
    SeatId,
    Sheet,
    Story,
    Text,
    Topic,
    load_story,
)
from rules.kit.zones import CardPlace, decks

_NO_PACK = Pack()
_STORY_FILES = [f"data/story{theme}.toml" for theme in ("", "_sheets", "_cards", "_questions")]
_STORY_FILES += [name for part in PARTS for name in part.story_files]


class OpenTable(Ruleset[Tabletop, Pack]):
    name = "table"
    title = "The open table"
    blurb = "D&D, Pathfinder or any other game: you rule, and the bot keeps sheets, dice, maps and turns"
    credit = "The open table takes any game. Its help with D&D and Pathfinder is unofficial."
    how_to_play = (
        "Join under your character's name, then fill in a sheet with /table sheet paste or /table sheet import.",
        "Post whenever you like. /roll 1d20+@Dex rolls, and /table sheet set Hp -2 does the arithmetic.",
        "The GM adds NPCs, calls for rolls and starts turns. See /rules fights, maps, scenes or decks.",
    )
    sample_orders = "set Hp -2; set Gold +1d6"
    state_type = Tabletop
    steps = (SealedQuestion, Vote, RollCall, *(step for part in PARTS for step in part.steps))
    options = (systems.OPTION, *(option for part in PARTS for option in part.options))
    content_type = Pack
    roll_keys = (*RollKey, *(key for part in PARTS for key in part.roll_keys))
    draw_keys = (*DrawKey, *(key for part in PARTS for key in part.draw_keys))
    event_topics = (*EventTopic, *(key for part in PARTS for key in part.event_topics))
    min_players = 0
    max_players = 24
    late_joins = own_names = players_names = endless = late_packs = True
    has_stand_in = False
    has_picture = False  # It has one only while a battle map is laid.
    actions = ACTIONS
    old_short_verbs = OLD_SHORT_VERBS

    def builtin_content(self) -> Pack:
        return _NO_PACK

    def read_pack(self, data: bytes, *, judge: bool = True) -> Pack:
        return pack.read(data, judge=judge)

    def read_file(self, name: str, data: bytes, current: Pack) -> Pack:
        return single_file.read(name, data, current)

    def write_pack(self, content: Pack) -> bytes:
        return pack.write(content)

    def upgrade_roll(self, roll: Roll) -> None:
        roll.key = keys.schema_1_key(roll)

    def on_pack(self, t: TabletopMove) -> None:
        cards.load_decks(t)
        random_tables.load_tables(t)

    def new_state(self) -> Tabletop:
        return Tabletop()

    def characters(self, g: TabletopGame) -> list[str]:
        taken = [seat.character for seat in g.seats]
        return [next(name for number in count(len(taken) + 1) if (name := f"Player {number}") not in taken)]

    def on_join(self, t: TabletopMove, seat: Seat) -> None:
        t.state.sheets.append(Character(seat.id, seat.character, seat.id))
        if t.state.sequence:
            t.state.sequence.places.append(Place([seat.id]))
            t.log(
                "**Order** {} goes last.",
                seat,
                topic=EventTopic.SEQUENCE,
                subject=seat.id,
                weight="routine",
                beat="late",
                facts={"who": seat},
            )

    def on_leave(self, t: TabletopMove, seat: Seat) -> None:
        t.state.sheets.remove(t.state.sheet(seat.id))
        for sheet in t.state.sheets:
            sheet.keeper = GM if sheet.keeper == seat.id else sheet.keeper

    def start(self, t: TabletopMove) -> None:
        t.log(
            "**Free play** Post whenever you like; no clock runs. `/turn` shows all that you can do.",
            topic=EventTopic.FREE_PLAY,
            beat="start",
            facts={},
        )

    def turn_of(self, g: TabletopGame) -> list[SeatId]:
        return turns.turn_of(g)

    def acting_for(self, g: TabletopGame, seat: SeatId) -> str:
        return rounds.acting_for(g, seat)

    def settle(self, t: TabletopMove) -> None:
        boundaries.settle(t, defences.left_of)
        while any(stages.in_each(t, turns.settle)):
            boundaries.settle(t, defences.left_of)
        rounds.settle(t)
        # Only someone's own turn is gathered into one post. Anything else would wait for days.
        if t.actor not in turns.turn_of(t) and any(event.is_posted for event in t.events):
            t.post()

    def only_optional_left(self, g: TabletopGame, seat: SeatId) -> bool:
        return rounds.only_optional_left(g, seat)

    def shared_clock(self, g: TabletopGame) -> str | None:
        stage, block = stages.here(g), turns.block(g)
        if not stage.sequence or not block:
            return None
        return f"{stage.sequence.id} {g.round} {block[0].members[0]}"

    def rooms(self, g: TabletopGame) -> Sequence[Room]:
        return scene_views.rooms(g)

    def ready_turns(self, g: TabletopGame, seat: SeatId) -> Sequence[Plan]:
        return offers.ready_turns(g, seat)

    def shortcuts(self, g: TabletopGame, seat: SeatId) -> Sequence[str]:
        return offers.shortcuts(g, seat)

    def problems(self, g: TabletopGame) -> Iterator[str]:
        yield from validation.problems(g)
        for part in PARTS:
            yield from part.problems(g)

    def hidden_decks(self, g: TabletopGame) -> Mapping[str, Sequence[CardPlace]]:
        return decks(visibility.card_sets(g, ()))

    def conceal(self, g: TabletopGame, viewer: SeatId | None) -> None:
        scene_views.conceal(g, viewer)
        visibility.conceal(g, viewer)

    def long_lists(self, state: Tabletop) -> Sequence[list[Field]]:
        return [sheet.fields for sheet in state.sheets]

    def headline(self, g: TabletopGame) -> Text:
        return status.headline(g)

    def overview(self, g: TabletopGame, viewer: SeatId | None) -> Sequence[Piece]:
        return [*scene_views.overview(g), *status.overview(g)]

    def sheets(self, g: TabletopGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return sheets.sheets(g, viewer)

    def full_sheets(self, g: TabletopGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return sheets.full_sheets(g, viewer)

    def turn_sequence(self, g: TabletopGame) -> Sequence[tuple[Piece, SeatId | None]]:
        return list(status.turn_sequence(g))

    def panel(self, g: TabletopGame, seat: SeatId) -> Sequence[Piece]:
        return list(panel.panel(g, seat))

    def picture(self, g: TabletopGame, viewer: SeatId | None) -> Picture | None:
        return drawing.picture(g, viewer, self.story())

    def shows_picture(self, g: TabletopGame) -> bool:
        return stages.here(g).battle_map is not None

    def topics(self, content: Pack) -> Sequence[Topic]:
        return [*topics.TOPICS, *(topic for part in PARTS for topic in part.topics())]

    def glossary(self, g: TabletopGame | None) -> Sequence[Topic]:
        return glossary.topics(systems.of(g) if g else systems.NONE)

    def story(self) -> Story:
        return load_story("rules.games.open_table", *_STORY_FILES)

    def opening(self, g: TabletopGame) -> Passage:
        return story.opening()

    def threat(self, g: TabletopGame) -> Text | None:
        return story.threat(g)

    def meters(self, g: TabletopGame, seat: SeatId | None) -> Sequence[Piece]:
        return [status.headline(g)] if stages.here(g).sequence or status.counters(g) else []

    def roll_field(self, g: TabletopGame, seat: SeatId, name: str) -> str:
        return rolling.read_field(g, seat, name, turns.npcs_due(g) if g.is_gm(seat) else ())
