"""A sheet, and what is on it."""

from typing import Literal

from msgspec import field

from rules.games.open_table.state.conditions import Condition, DeathSaves, Health, News
from rules.games.open_table.state.fights import Fight
from rules.kit import GM, Saved, SeatId, UserText

__all__ = ["Card", "Character", "Condition", "Field", "Health", "Visibility"]

Visibility = Literal["public", "counted", "private"]


class Field(Saved, omit_defaults=True, gc=False):
    """A number or track has an `amount`, and `items` are its unit. Text and saved rolls are `items` alone."""

    name: UserText
    items: list[UserText] = field(default_factory=list)
    amount: int | None = None
    most: int | None = None
    signed: bool = False
    visibility: Visibility = "public"
    layout: Literal["line", "bullets", "prose"] = "line"  # Prose is a pasted line with no colon.
    before: int | None = None  # The amount when the round began, if it has changed in public since.
    highest: int | None = None  # Stands in for the top of an Hp that was typed without one.


class Card(Saved, array_like=True):
    deck: str
    name: UserText


class Character(Saved, omit_defaults=True):
    """A player's sheet has its seat's id. An NPC's `keeper` is the GM who added it, or a companion's owner."""

    id: str
    name: UserText
    keeper: SeatId
    fields: list[Field] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    hand: list[Card] = field(default_factory=list)
    group: str = ""  # Shared by copies.
    kind: UserText | None = None  # What they are copies of.
    ally: bool = False
    hidden: bool = False
    health: Health = ""  # What the whole table knows of its Hp. Only a system keeps it.
    scene: str = ""  # The id of its scene. Empty for the main one.
    fight: Fight | None = None
    health_before: Health = ""  # When the round began, if it has changed since.
    death_saves: DeathSaves | None = None
    turn: str = ""  # Names the turn that it is taking.
    news: list[News] = field(default_factory=list)

    @property
    def is_npc(self) -> bool:
        return self.id != self.keeper

    @property
    def is_player(self) -> bool:
        return self.id == self.keeper != GM

    @property
    def is_of_party(self) -> bool:
        return self.is_player or self.ally
