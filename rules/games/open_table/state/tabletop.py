"""The whole table, with its turns and scenes."""

from typing import Literal

from msgspec import field

from rules.games.open_table.content.pack import Pack
from rules.games.open_table.state.fights import FightRules
from rules.games.open_table.state.maps import BattleMap
from rules.games.open_table.state.piles import Pile, RandomTable
from rules.games.open_table.state.sheets import Character, Field
from rules.kit import GM, Game, MoveContext, Saved, UserText

COUNTERS = "counters"  # The id of the counters, where they are edited as a sheet.
SequenceKind = Literal["initiative", "fixed", "once"]


class Place(Saved, omit_defaults=True):
    members: list[str]
    score: int | None = None
    done: bool = False


class TurnSequence(Saved):
    id: str
    kind: SequenceKind
    places: list[Place]
    dice: UserText | None = None
    first_round: int = 1


class Scene(Saved, omit_defaults=True):
    """Part of the party, playing apart from the rest."""

    id: str
    name: UserText
    private: bool = False
    sequence: TurnSequence | None = None
    battle_map: BattleMap | None = None


def _first_sheets() -> list[Character]:
    return [Character(GM, UserText.builtin("The GM"), GM)]


class Tabletop(Saved):
    sheets: list[Character] = field(default_factory=_first_sheets)
    counters: list[Field] = field(default_factory=list)
    decks: list[Pile] = field(default_factory=list)  # The one that was used last is the last.
    tables: list[RandomTable] = field(default_factory=list)
    sequence: TurnSequence | None = field(default=None, name="order")
    ids: int = 0
    battle_map: BattleMap | None = None
    scenes: list[Scene] = field(default_factory=list)
    fight_rules: FightRules = field(default_factory=FightRules)

    def new_id(self, prefix: str) -> str:
        self.ids += 1
        return f"{prefix}{self.ids}"

    def sheet(self, sheet_id: str) -> Character:
        for sheet in self.sheets:  # A panel asks a hundred times, and a generator costs twice as much.
            if sheet.id == sheet_id:
                return sheet
        raise KeyError(sheet_id)

    def deck(self, deck_id: str) -> Pile:
        return next(deck for deck in self.decks if deck.id == deck_id)


Stage = Tabletop | Scene  # What has a `sequence` and a `battle_map`. The table itself is the main scene.
TabletopGame = Game[Tabletop, Pack]
TabletopMove = MoveContext[Tabletop, Pack]
