"""A sheet whose turn it is, with what it can do and to whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import choices, rulebooks
from rules.games.open_table.combat.resolving import plans
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import hit_points
from rules.games.open_table.srd.monster_actions import LEGENDARY
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.upkeep import conditions, health
from rules.kit import Order, SeatId, UserText, order

_WORST_FIRST = ("down", "bloodied", "hurt")


def has_fallen(sheet: Character) -> bool:
    """With no system nobody is marked down, but it would be silly to suggest a foe that is at 0."""
    hp = hit_points.of(sheet)
    return health.is_down(sheet) or bool(hp and (hp.amount or 0) <= 0)


def by_health(sheet: Character) -> int:
    state = "down" if has_fallen(sheet) else sheet.health
    return _WORST_FIRST.index(state) if state in _WORST_FIRST else len(_WORST_FIRST)


def up(g: TabletopGame, seat: SeatId) -> list[Character]:
    """Those whose turn this seat's Done would end."""
    sheets = (sheet for place in turns.own_places(g, seat) for sheet in turns.members(g, place))
    return [sheet for sheet in sheets if people.knows(seat, sheet) and not has_fallen(sheet)]


@dataclass
class Fighter:
    g: TabletopGame  # The seat's view.
    seat: SeatId
    sheet: Character

    @cached_property
    def held(self) -> dict[str, Line]:
        return lines.of(self.g, self.seat, self.sheet)

    @cached_property
    def usable(self) -> list[Line]:
        found = choices.usable(self.g, self.seat, self.sheet).values()
        return [line for line in found if not self._is_for_other_turns(line)]

    def _is_for_other_turns(self, line: Line) -> bool:
        action = line.action
        is_legendary = any(LEGENDARY.casefold() in cost.words.casefold() for cost in action.costs)
        return is_legendary or "reaction" in action.traits or lines.answers_a_hit(self.g, action)

    @cached_property
    def _others(self) -> list[Character]:
        """On a map, only those who are in sight on it."""
        g, sheet = self.g, self.sheet
        cast = [each for each in people.in_sight(g, self.seat) if people.in_play(each)]
        if measuring.is_on_map(g, sheet):
            return [each for each in cast if measuring.feet_between(g, sheet, each) is not None]
        return cast

    @cached_property
    def foes(self) -> list[Character]:
        """The nearest first."""
        foes = [s for s in self._others if s.is_of_party != self.sheet.is_of_party and not has_fallen(s)]
        return sorted(foes, key=lambda foe: measuring.feet_between(self.g, self.sheet, foe) or 0)

    @cached_property
    def friends(self) -> list[Character]:
        """Itself too. The worst hurt first."""
        side = [s for s in self._others if s.is_of_party == self.sheet.is_of_party]
        return sorted((s for s in side if not conditions.is_dead(s)), key=by_health)

    @property
    def actions_left(self) -> int:
        if plans.why_unable(self.g, self.sheet):
            return 0
        used = self.sheet.fight.actions if self.sheet.fight else 0
        return max(0, (rulebooks.of(self.g).actions_a_turn or 1) - used)

    def ready(self, line: Line) -> plans.Plan:
        return plans.make(self.g, self.seat, self.sheet, self.held, line)


def option_values(everyone: Sequence[Character], meant: Sequence[Character]) -> list[str]:
    """Two sheets may share a name, and an option then numbers them."""
    names = {sheets[0].id: name for name, sheets in people.targets(everyone, groups=False).items()}
    return [names[sheet.id] for sheet in meant]


def who(g: TabletopGame, seat: SeatId, sheets: Sequence[Character]) -> list[str] | None:
    is_plain = [sheet.id for sheet in sheets] == [seat] and not g.is_gm(seat)
    return None if is_plain else option_values(people.playable(g, seat), sheets)


def use(
    users: Sequence[Fighter],
    name: str,
    targets: Sequence[Character] | str,
    times: int = 1,
    extra: str | None = None,
) -> Order:
    """`targets` may be a cell."""
    g, seat = users[0].g, users[0].seat
    return order(
        "use",
        action=UserText(f"{name} x{times}") if times > 1 else name,
        targets=targets if isinstance(targets, str) else option_values(people.in_sight(g, seat), targets),
        who=who(g, seat, [user.sheet for user in users]),
        extra=extra,
    )
