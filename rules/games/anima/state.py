"""All that a story saves."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, field

from rules.games.anima.content.model import Content
from rules.kit import GM, Game, MoveContext, Saved, SeatId, Text, UserText, text
from rules.kit.ranges import Count

# Typed names never serve as ids, so skills and traits go by their place on the sheet.
SKILL_IDS = ("best", "second", "third")
TRAIT_IDS = ("first", "second", "third")

Rating = Annotated[int, Meta(ge=1, le=99)]  # Play never raises one.
Face = Annotated[int, Meta(ge=1, le=6)]


class Skill(Saved):
    name: UserText
    rating: Rating
    marked: bool = False


class Trait(Saved):
    name: UserText
    marked: bool = False


class Fighter(Saved, kw_only=True, omit_defaults=True):
    """`defence` and `capacity` leave out powers and conditions."""

    id: str
    name: UserText
    skills: list[Skill]
    defence: Rating
    capacity: Rating
    powers: list[str] = field(default_factory=list)
    wounds: Count = 0
    action: Count = 0
    strike: Count = 0
    charge: Count = 0
    awesome: Count = 0
    conditions: list[str] = field(default_factory=list)
    actions_taken: Count = 0
    done: bool = False

    @property
    def seat(self) -> SeatId:
        return GM

    def skill(self, skill_id: str) -> Skill:
        return self.skills[SKILL_IDS.index(skill_id)]

    def as_text(self) -> Text:
        return text("{}", self.name)


class Hero(Fighter, kw_only=True):
    """A player's character. Its id is its seat's."""

    passion: str
    traits: list[Trait]
    model: str  # The ready-made hero that it began as.
    has_played: bool = field(default=False, name="settled")  # It closes the builder.
    vote: str = ""
    ticked: bool = False
    loves: str = ""
    fears: str = ""
    posted: bool = False
    benefit: str = ""
    concedes: bool = False
    keeps_charge: bool = False
    wounds_dealt: Count = 0  # In the whole story, as is the next.
    foes_defeated: Count = 0

    @property
    def seat(self) -> SeatId:
        return self.id


class Foe(Fighter, kw_only=True):
    faction: str
    cost: int
    vulnerability: str
    revealed: bool = False
    fled: bool = False
    drained: bool = False
    struck_by: list[str] = field(default_factory=list)
    alias: str = ""  # Its faction and rank, where an adventure has named it. Commands take either.


class Goal(Saved, omit_defaults=True):
    effect: str  # victory, expose, study or remove
    difficulty: Rating
    target: str = ""
    condition: str = ""
    name: UserText | None = None

    @property
    def id(self) -> str:
        return " ".join(part for part in (self.effect, self.condition, self.target) if part)


class Blow(Saved):
    """A strike that wounded, for the summary and the picture."""

    exchange: int
    striker: str
    victim: str
    wounds: Count


class Conflict(Saved):
    darkness: bool = False
    can_rout: bool = False  # A winning goal opens once half the foes are out.
    exchange: int = 1
    acting_foe: str = ""
    bot_plays: bool = False  # The GM has handed over the rest of this exchange.
    goals: list[Goal] = field(default_factory=list)
    goal_met: bool = False
    faces: list[Face] = field(default_factory=list)  # The roll that is being resolved.
    blows: list[Blow] | None = None  # Of the latest exchange. None in one that was saved without them.


class Entry(Saved, omit_defaults=True):
    """A line of the ledger. `foe` is set until that foe's conflict is over."""

    item: str  # A LedgerItem, or the name of a power.
    points: int = 0
    tokens: int = 0
    name: UserText | None = None
    foe: str = ""


class Story(Saved):
    difficulty: str = "medium"
    points: int = 0  # No Count: what players see is summed from the ledger, whose lines a GM may edit.
    tokens: Count = 0
    ledger: list[Entry] = field(default_factory=list)
    area: str = ""
    heroes: list[Hero] = field(default_factory=list)
    waiting_foes: list[Foe] = field(default_factory=list, name="wings")  # Bought for the next conflict.
    foes: list[Foe] = field(default_factory=list)
    in_scene: bool = False
    scenes: Count = 0  # Since the last conflict.
    conflict: Conflict | None = None
    won: list[bool] = field(default_factory=list)
    adventure: str = ""  # The written one that the automatic GM is telling.

    @property
    def fight(self) -> Conflict:
        assert self.conflict
        return self.conflict

    @property
    def fighters(self) -> list[Fighter]:
        return [*self.heroes, *self.foes]

    def hero(self, seat: SeatId) -> Hero:
        return next(hero for hero in self.heroes if hero.id == seat)

    def foe(self, foe_id: str) -> Foe:
        return next(foe for foe in (*self.foes, *self.waiting_foes) if foe.id == foe_id)

    def fighter(self, fighter_id: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == fighter_id)

    def actor(self, seat: SeatId) -> Fighter:
        """Whom a seat moves in a conflict. For the GM, that is the foe whose turn it is."""
        return self.foe(self.fight.acting_foe) if seat == GM else self.hero(seat)

    def side_of(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.heroes if isinstance(fighter, Hero) else self.foes

    def side_against(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.foes if isinstance(fighter, Hero) else self.heroes


StoryGame = Game[Story, Content]
StoryMove = MoveContext[Story, Content]
