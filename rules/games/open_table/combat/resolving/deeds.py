"""Carries out one attack or casting, from its dice to its line in the post."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.games.open_table.action_lines.model import Inflicted
from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.keys import FightRoll
from rules.games.open_table.combat.resolving import checks, damage, dice, effects, telling
from rules.games.open_table.combat.resolving.checks import Asked, Check
from rules.games.open_table.combat.resolving.damage import Pool
from rules.games.open_table.combat.resolving.plans import Deed, Extra, Portion
from rules.games.open_table.combat.resolving.telling import Result
from rules.games.open_table.combat.rulebooks.model import Degree
from rules.games.open_table.combat.sheets import costs, defences, lines
from rules.games.open_table.combat.sheets.costs import Price
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.state.fights import Effect
from rules.games.open_table.upkeep import health
from rules.kit import Text, UserText, text


@dataclass
class Run:
    """One command's worth of deeds."""

    t: TabletopMove
    asked: Asked = field(default_factory=Asked)
    held: list[Effect] | None = None  # A list, while effects wait for the GM's approval.
    is_crowded: bool = False  # Then misses are folded into small print.
    landed: list[Deed] = field(default_factory=list)
    owed: list[tuple[Character, Price]] = field(default_factory=list)
    warned: list[Text] = field(default_factory=list)
    remarked: list[str] = field(default_factory=list)


def attack(run: Run, deed: Deed, target: Character | None, extra: Extra) -> None:
    t, action = run.t, deed.action
    check = checks.attack(t, deed, target, run.asked)
    degree, result = check.degree, Result()
    if degree is None or degree >= Degree.SUCCESS:
        critical, subject = degree == Degree.CRITICAL, f"{deed.user.id} {check.roll}"
        pool = damage.roll(t, deed, (*deed.damage, *_take(run, deed, extra)), subject, critical=critical)
        if target and check.verdict:
            effect = Effect(target.id, critical=critical, roll=check.roll, margin=check.verdict.margin)
            effect.melee = check.is_near or ("melee" in action.traits and not action.range)
            inflicts = [*action.inflicts, *_rider(run, deed, target, check, pool, result)]
            _land(run, deed, target, effect, pool, inflicts, result)
            _help_user(run, deed, result)
        elif pool.terms:
            result.working.append(pool.working)
            result.brief.append(text("{}{}", pool.called(pool.total), "" if check.verdict else " if it hits"))
    telling.attack(t, deed, target, check, result, is_crowded=run.is_crowded)
    _after(run)


def _take(run: Run, deed: Deed, extra: Extra) -> tuple[Portion, ...]:
    portions, extra.damage = extra.damage, ()
    run.owed += [(deed.user, extra.price)] if portions else []
    return portions


def _after(run: Run) -> None:
    while run.owed:
        costs.pay(run.t, *run.owed.pop())
    health.announce(run.t)


def _rider(
    run: Run, deed: Deed, target: Character, hit: Check, pool: Pool, result: Result
) -> Sequence[Inflicted]:
    """The save that a hit calls for. Its damage joins the hit's, as they are one blow."""
    if not (save := deed.action.save):
        return ()
    check, book = checks.save(run.t, deed, target, Asked(), after=hit.roll), rulebooks.of(run.t)
    assert check.verdict
    if share := damage.share(book, deed, check.verdict.degree):
        rolled = damage.roll(run.t, deed, deed.save_damage, f"{deed.user.id} {hit.roll} save")
        rolled.terms[-1:] = [text("{}{}", term, telling.SHARES[share]) for term in rolled.terms[-1:]]
        pool.include(rolled, share, book.least_damage)
    telling.add_save(run.t, deed, check, result)
    return save.inflicts if check.verdict.degree < Degree.SUCCESS else ()


def saves(run: Run, deed: Deed, targets: Sequence[Character], extra: Extra) -> None:
    """Every save is rolled, and then the damage once for all."""
    t, book, save = run.t, rulebooks.of(run.t), deed.action.save
    assert save
    made = [checks.save(t, deed, target, run.asked) for target in targets]
    degrees = [check.verdict.degree for check in made if check.verdict]
    shares = [damage.share(book, deed, degree) for degree in degrees]
    certain, at_stake = damage.roll(t, deed, deed.damage, deed.user.id), Pool()
    if any(shares) or not targets:
        at_stake = damage.roll(t, deed, (*deed.save_damage, *_take(run, deed, extra)), f"{deed.user.id} save")
    telling.casting(t, deed, [pool for pool in (certain, at_stake) if pool.terms])
    for target, check, degree, share in zip(targets, made, degrees, shares, strict=True):
        pool, result = Pool(), Result()
        pool.include(certain)
        if share:
            pool.include(at_stake, share, book.least_damage)
        pool.terms = (
            [text("{}{}", at_stake.total, telling.SHARES[share])]
            if share not in (0, 1) and pool.total
            else []
        )
        inflicts = [*deed.action.inflicts, *(save.inflicts if degree < Degree.SUCCESS else ())]
        _land(run, deed, target, Effect(target.id, critical=share > 1), pool, inflicts, result)
        telling.save(t, deed, target, check, result)
    _after(run)


def certain(run: Run, deed: Deed, targets: Sequence[Character], extra: Extra, times: int = 1) -> None:
    """What needs no d20: darts, healing, a condition. One roll serves every target."""
    t, action, is_harmful = run.t, deed.action, lines.is_harmful(deed.action)
    subject = f"{deed.user.id} {targets[0].id if targets else ''}"
    pool = damage.roll(t, deed, (*deed.damage * times, *_take(run, deed, extra)), subject)
    aid, shared = Effect(""), Result()
    if not is_harmful:
        _roll_aid(t, deed, aid, shared)
    if len(targets) != 1:
        shared.working[:0] = [pool.working] if pool.terms else []
        shared.brief[:0] = [pool.called(pool.total)] if pool.terms else []
        telling.use(t, deed, None, shared)
        pool.terms, shared.working = [], []
    for target in targets:
        result = Result(list(shared.working), [] if is_harmful else list(shared.brief))
        effect = Effect(target.id, healing=aid.healing, temp_hp=aid.temp_hp)
        _land(run, deed, target, effect, pool, action.inflicts, result)
        if targets[1:]:
            telling.effect(t, target, result)
        else:
            _help_user(run, deed, result)
            telling.use(t, deed, target, result)
    _after(run)


def _roll_aid(t: TabletopMove, deed: Deed, effect: Effect, result: Result) -> None:
    def roll(given: dice.Dice, what: str) -> int:
        rolled = dice.roll(t, given, FightRoll.HEALING, deed.name, deed.user, f"{deed.user.id} {what}")
        result.working.append(text("{} {}", rolled.working, what))
        result.brief.append(text("**{}** {}", max(0, rolled.total), what))
        return max(0, rolled.total)

    effect.healing = roll(deed.heals, "healed") if deed.heals else None
    effect.temp_hp = roll(deed.temp_hp, "Temp Hp") if deed.temp_hp else None


def _help_user(run: Run, deed: Deed, result: Result) -> None:
    """The healing of an action that harms is for whoever uses it."""
    if lines.is_harmful(deed.action) and (deed.heals or deed.temp_hp):
        effect, own = Effect(deed.user.id), Result()
        _roll_aid(run.t, deed, effect, own)
        _deliver(run, deed.user, deed.user, effect, own)
        result.note(text("{}: {}", deed.user.name, own.summary), text("{}: {}", deed.user.name, own.whole))


def _land(
    run: Run,
    deed: Deed,
    target: Character,
    effect: Effect,
    pool: Pool,
    inflicts: Sequence[Inflicted],
    result: Result,
) -> None:
    if pool.amounts:
        effect.damage, why = damage.taken(run.t, deed, target, pool)
        dealt = (
            text("{} ({})", pool.called(effect.damage), ", ".join(why)) if why else pool.called(effect.damage)
        )
        is_plain = len(pool.terms) == 1 and not why and pool.terms[0].form == "{} {}"
        result.brief.insert(0, dealt)
        result.working.insert(
            0, pool.working if is_plain else text("{}: {}", pool.working, dealt) if pool.terms else dealt
        )
    for given in inflicts:
        if defences.is_immune_to(rulebooks.of(run.t), target, given.name):
            result.note(text("immune to {}", UserText(given.name)))
        else:
            effect.afflictions.append(effects.affliction(given))
    effect.concentration = "concentration" in deed.action.traits
    run.landed.append(deed)
    _deliver(run, deed.user, target, effect, result)


def _deliver(run: Run, user: Character, target: Character, effect: Effect, result: Result) -> None:
    if run.held is None:
        news = effects.apply(run.t, user, target, effect)
    else:
        news = [effects.worded(user, target, each) for each in effect.afflictions]
        run.held += [effect] if effect.damage or effect.healing or effect.temp_hp or news else []
    for each in news:
        result.note(each)
