"""A battle map. Cells are kept as people write them, such as "B2-F6 H3", which is short and quick to copy."""

from msgspec import field

from rules.kit import GM, Saved, SeatId, UserText
from rules.kit.ranges import Count, Positive


class Token(Saved, omit_defaults=True):
    cell: str  # Its top left one.
    size: Positive = 1  # In cells a side. The table sees this, though the sheet's Size may be private.
    turn: str = ""  # The turn that the next two were counted in.
    feet: Count = 0
    diagonals: Count = 0


class Region(Saved, omit_defaults=True):
    """What commands call an area."""

    label: UserText
    cells: str
    difficult: bool = False


class Trail(Saved):
    sheet: str
    cells: list[str]


class BattleMap(Saved, omit_defaults=True):
    width: int
    height: int
    keeper: SeatId = GM  # The GM who laid it, and so knows what the fog hides.
    image: str = ""
    tokens: dict[str, Token] = field(default_factory=dict)  # By sheet.
    walls: str = ""
    doors: str = ""  # Those that are also walls are shut.
    regions: list[Region] = field(default_factory=list)
    fog: str = ""
    trails: list[Trail] = field(default_factory=list)  # Of the last move that the table saw.
    blast: str = ""  # The cells of the last area action, until someone moves or a second turn ends.
    blast_turn: Count = 0
