"""Makes one sheet's use of an action ready. Every refusal is here, before any die and any change."""

import re
from dataclasses import dataclass, field, replace

from rules.games.open_table.action_lines.model import Damage, Inflicted, SheetAction, Until
from rules.games.open_table.combat import rounds, rulebooks
from rules.games.open_table.combat.resolving import dice
from rules.games.open_table.combat.resolving.dice import Dice
from rules.games.open_table.combat.rulebooks.model import DC
from rules.games.open_table.combat.sheets import costs, defences, lines, standing
from rules.games.open_table.combat.sheets.costs import Price
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.combat.sheets.standing import Number
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.upkeep import health
from rules.kit import Piece, Refusal, SeatId, UserText, quote, text

MOST_ATTACKS = 20  # By one sheet in one use.
# A sum starts with its dice, or the 2 of "Goblin 2 +1d6" would be taken into it.
_DICE_AND_TYPE = re.compile(
    r"\+?(?P<dice>[0-9]{1,4}|[0-9]{1,6}d[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,5})"
    rf"(?: (?P<kind>{'|'.join(defences.TYPES)}))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Portion:
    """Damage of one type."""

    dice: Dice
    kind: str
    source: UserText | None = None  # The line that adds it, such as Sneak Attack.


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed:
    """One attack, or one casting."""

    user: Character
    name: Piece
    action: SheetAction
    to_hit: Dice | None = None
    damage: tuple[Portion, ...] = ()
    dc: Number | None = None
    save_damage: tuple[Portion, ...] = ()
    heals: Dice | None = None
    temp_hp: Dice | None = None

    @property
    def steps(self) -> int:
        rolled = [each.dice.doubled() for each in (*self.damage, *self.save_damage)]
        return 3 + sum(map(dice.steps, filter(None, [*rolled, self.to_hit, self.heals, self.temp_hp])))


@dataclass
class Extra:
    """Damage that is added once, to the first hit, and paid for only then."""

    damage: tuple[Portion, ...] = ()
    price: Price = field(default_factory=Price)


@dataclass(frozen=True, slots=True)
class Plan:
    user: Character
    line: Line
    deeds: list[Deed]
    price: Price
    extra: Extra


def why_unable(g: TabletopGame, sheet: Character) -> str | None:
    if health.is_down(sheet):
        return f"{sheet.name} is down, and cannot act."
    stopping = [held for held in standing.conditions(rulebooks.of(g), sheet) if held.rule.stops_actions]
    if name := next((held.name for held in stopping), None) or next(
        (each.name for each in sheet.conditions if people.out_of_play(each.name)), None
    ):
        return f"{sheet.name} is {name}, and cannot act."
    return None


def is_dice(words: str) -> bool:
    return bool(_DICE_AND_TYPE.fullmatch(words))


def make(
    g: TabletopGame,
    seat: SeatId,
    user: Character,
    held: dict[str, Line],
    line: Line,
    *,
    level: int = 0,
    times: int = 0,
    extra: str = "",
) -> Plan:
    if rounds.is_recharging(user, line):
        raise Refusal(f"{line.name} has not recharged. A d6 is rolled for it as {user.name}'s turn begins.")
    added = _extra_line(user, held, extra) if extra else None
    # A smite takes the level that the weapon has no use for.
    is_for_extra = bool(added and costs.own_level(added) and not costs.own_level(line))
    price = costs.price(seat, user, line, 0 if is_for_extra else level)
    parts = lines.parts(held, line)
    payments = [each for part in parts if part is not line for each in costs.price(seat, user, part).payments]
    price = replace(price, payments=(*price.payments, *payments))
    deeds: list[Deed] = []
    for part in parts:
        upcast = part.action.upcast
        steps = price.above // upcast.every if upcast and part is line else 0
        count = (times if part is line else 0) or part.action.times + (upcast.times * steps if upcast else 0)
        if len(deeds) + count > MOST_ATTACKS:
            raise Refusal(f"One use makes at most {MOST_ATTACKS} attacks, and {line.name} would make more.")
        deeds += [ready(g, seat, user, part, price if part is line else Price())] * count
    more = Extra()
    if added:
        if not (main := next((each for deed in deeds for each in (*deed.damage, *deed.save_damage)), None)):
            raise Refusal(f"{line.name} deals no damage to add to. Leave extra out.")
        more.price = costs.price(seat, user, added, level if is_for_extra else 0)
        portions = ready(g, seat, user, added, more.price).damage
        more.damage = tuple(Portion(each.dice, each.kind or main.kind, added.name) for each in portions)
    costs.check(user, line, [price, more.price])
    return Plan(user, line, deeds, price, more)


def _extra_line(user: Character, held: dict[str, Line], extra: str) -> Line:
    if (line := held.get(extra.casefold())) and line.action.damage:
        return line
    if found := _DICE_AND_TYPE.fullmatch(extra):
        damage = Damage(found["dice"], (found["kind"] or "").casefold())
        return Line(UserText.builtin("extra"), SheetAction(damage=(damage,)))
    raise Refusal(
        f"{quote(extra)} is no line of damage on {user.name}'s sheet. Give one, or dice such as 2d6."
    )


def ready(g: TabletopGame, seat: SeatId, user: Character, line: Line, price: Price) -> Deed:
    action, upcast = line.action, line.action.upcast
    added = [upcast.dice] * (price.above // upcast.every) if upcast and upcast.dice else []
    if action.ac_bonus and not lines.answers_a_hit(g, action):
        until = None if "concentration" in action.traits else Until("start", "user")
        action = replace(
            action, inflicts=(*action.inflicts, Inflicted(f"+{action.ac_bonus} AC", until=until))
        )

    def fill(words: str) -> Dice:
        return dice.filled(g, seat, user, words, is_public=line.is_public)

    def raised(words: str) -> Dice:
        """The first amount to be read takes what a higher level adds."""
        whole = dice.merged([words, *added])
        added.clear()
        return fill(whole)

    save = action.save
    deed = Deed(
        user=user,
        name=text("{} (level {})", line.name, price.level) if price.above else line.name,
        action=action,
        to_hit=fill(action.to_hit) if action.to_hit else None,
        damage=tuple(Portion(raised(each.dice), each.kind) for each in action.damage),
        dc=_dc(g, user, line, fill(save.dc)) if save else None,
        save_damage=tuple(Portion(raised(each.dice), each.kind) for each in (save.damage if save else ())),
        heals=raised(action.heals) if action.heals else None,
        temp_hp=raised(action.temp_hp) if action.temp_hp else None,
    )
    _ = deed.steps  # Which refuses bad notation.
    return deed


def _dc(g: TabletopGame, user: Character, line: Line, given: Dice) -> Number:
    if given.constant is None:
        raise Refusal(f"The DC of {line.name} is not a number. Write it as in: DC 13 Dex save")
    shifts = standing.shifts(rulebooks.of(g), user, DC)
    return Number(given.constant + sum(amount for _, amount in shifts), given.is_public)
