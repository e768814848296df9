"""What an open table keeps. Every name is `UserText`, so things refer to each other by id."""

from rules.games.open_table.state.piles import Pile, RandomTable, Result
from rules.games.open_table.state.sheets import Card, Character, Condition, Field, Health, Visibility
from rules.games.open_table.state.tabletop import (
    COUNTERS,
    Place,
    Scene,
    SequenceKind,
    Stage,
    Tabletop,
    TabletopGame,
    TabletopMove,
    TurnSequence,
)

__all__ = [
    "COUNTERS",
    "Card",
    "Character",
    "Condition",
    "Field",
    "Health",
    "Pile",
    "Place",
    "RandomTable",
    "Result",
    "Scene",
    "SequenceKind",
    "Stage",
    "Tabletop",
    "TabletopGame",
    "TabletopMove",
    "TurnSequence",
    "Visibility",
]
