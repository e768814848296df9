"""Strikes: their dice, the defence that they meet, and the wounds that they deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.games.anima.content.charts import PLAY
from rules.games.anima.content.model import Power
from rules.games.anima.keys import Attempt, EventTopic
from rules.games.anima.rules import adventure, foes, passions, roster
from rules.games.anima.rules.combat import pools
from rules.games.anima.state import Blow, Fighter, Foe, Hero, StoryGame, StoryMove
from rules.kit import Step, Text, odds, plural, series, text
from rules.kit.sums import Pool, Sum, Term

OVERWHELM_DICE = 2
DARKBOUND_DEFENCE = 2


@dataclass(frozen=True)
class Plan:
    """A strike as it is declared. `power` is an elemental attack, or a blast."""

    striker: Fighter
    targets: Sequence[Fighter]
    dice: int
    power: Power | None = None
    force: int = 0

    @property
    def element(self) -> str:
        return self.power.element if self.power else ""

    @property
    def is_blast(self) -> bool:
        return bool(self.power and self.power.effect == "blast")


def attacks(g: StoryGame, fighter: Fighter) -> list[Power]:
    return [
        p for p in roster.powers_of(g, fighter, "attack") if roster.charge_cost(fighter, p) <= fighter.charge
    ]


def _force_power(g: StoryGame, fighter: Fighter) -> Power:
    return roster.powers_of(g, fighter, "force")[0]


def most_force(g: StoryGame, fighter: Fighter, attack: Power | None) -> int:
    if not roster.powers_of(g, fighter, "force"):
        return 0
    force = _force_power(g, fighter)
    spare = fighter.charge - (roster.charge_cost(fighter, attack) if attack else 0)
    return max(0, min(force.amount, (spare - roster.charge_cost(fighter, force, 0)) // force.cost))


def strongest_plans(g: StoryGame, fighter: Fighter) -> Iterator[Plan]:
    """All the dice that it can bring, for each attack and enemy."""
    dice = roster.strike_dice(g, fighter)
    for attack in (None, *attacks(g, fighter)):
        force = most_force(g, fighter, attack)
        yield from (Plan(fighter, [enemy], dice, attack, force) for enemy in roster.enemies(g, fighter))


def charge_needed(g: StoryGame, plan: Plan) -> int:
    striker = plan.striker
    force = roster.charge_cost(striker, _force_power(g, striker), plan.force) if plan.force else 0
    return force + (roster.charge_cost(striker, plan.power) if plan.power else 0)


def _overwhelmers(striker: Fighter, target: Fighter) -> int:
    if isinstance(target, Foe) and isinstance(striker, Hero) and target.vulnerability == "Overwhelmable":
        return sum(other != striker.id for other in target.struck_by)
    return 0


def pool(g: StoryGame, plan: Plan) -> Pool:
    terms: list[Term] = [("strike", plan.dice)]
    if plan.power:
        terms.append((plan.power.name, plan.power.amount))
    if plan.force:
        terms.append((_force_power(g, plan.striker).name, plan.force))
    if "Empowered" in plan.striker.conditions:
        terms.append(("Empowered", 1))
    if others := max(_overwhelmers(plan.striker, target) for target in plan.targets):
        terms.append(("Overwhelmable", OVERWHELM_DICE * others))
    return pools.pool_of(*terms, *pools.sight_terms(g, plan.striker))


def own_defence(g: StoryGame, fighter: Fighter) -> int:
    """What anyone can see, before a strike's own modifiers."""
    return fighter.defence + roster.bonus(g, fighter, "resilience") + ("Shielded" in fighter.conditions)


def _in_the_light(g: StoryGame, target: Fighter) -> bool:
    return foes.is_vulnerable(target, "Darkbound") and not g.state.fight.darkness


def find_guard(g: StoryGame, plan: Plan) -> tuple[Fighter, Fighter, Power] | None:
    """Who guards whom. A strike meets one Guard at most, and a target's own comes first."""
    for target in plan.targets:
        for guard in (target, *(ally for ally in g.state.side_of(target) if ally is not target)):
            wish = g.preset(guard.seat, "guard") or "me"
            if guard is plan.striker or wish == "nobody" or (wish == "me" and guard is not target):
                continue
            for power in roster.powers_of(g, guard, "guard"):
                if roster.charge_cost(guard, power) <= guard.charge and not roster.is_out(g, guard):
                    return guard, target, power
    return None


def _defence_sum(g: StoryGame, plan: Plan, target: Fighter) -> Sum:
    terms: list[Term] = [("defence", own_defence(g, target))]
    terms += [(p.name, p.amount) for p in roster.powers_of(g, target, "ward") if p.element == plan.element]
    if (guard := find_guard(g, plan)) and guard[1] is target:
        terms.append((guard[2].name, guard[2].amount))
    if "Weakened" in plan.striker.conditions:
        terms.append(("Weakened", 1))
    if _in_the_light(g, target):
        terms.append(("Darkbound", -DARKBOUND_DEFENCE))
    return Sum(*terms, minimum=1)


def defence(g: StoryGame, plan: Plan, target: Fighter) -> int:
    whole = _defence_sum(g, plan, target).total
    return -(-whole // 2) if foes.is_vulnerable(target, plan.element) else whole


def _defence_text(g: StoryGame, plan: Plan, target: Fighter) -> Text | None:
    whole, halved = _defence_sum(g, plan, target), foes.is_vulnerable(target, plan.element)
    if len(whole.terms) == 1 and not halved:
        return None
    working = whole.working(amount_first=True)
    return text("{}: {}{} = {}", target, working, ", halved" if halved else "", defence(g, plan, target))


def chances(g: StoryGame, plan: Plan) -> list[float]:
    """For the first target: the chance of at least 1 wound, 2 wounds and so on, up to its defeat."""
    target, dice = plan.targets[0], pool(g, plan)
    against = defence(g, plan, target)
    return [dice.chance(against * n) for n in range(1, roster.wounds_left(g, target) + 1)]


def odds_text(g: StoryGame, plan: Plan) -> str:
    found, against = chances(g, plan), defence(g, plan, plan.targets[0])
    wound = f"{odds.percent(found[0])} to wound, " if len(found) > 1 else ""
    dice = plural(pool(g, plan).total, "die", "dice")
    return f"{dice} v defence {against}: {wound}{odds.percent(found[-1])} to defeat"


def strike(t: StoryMove, plan: Plan) -> None:
    striker, targets = plan.striker, plan.targets
    gathered, charge = pool(t, plan), charge_needed(t, plan)
    defences = {target.id: defence(t, plan, target) for target in targets}
    workings = {target.id: line for target in targets if (line := _defence_text(t, plan, target))}
    for target in targets:
        if (
            _overwhelmers(striker, target)
            or _in_the_light(t, target)
            or foes.is_vulnerable(target, plan.element)
        ):
            foes.reveal(t, target)
        if isinstance(target, Foe) and isinstance(striker, Hero) and striker.id not in target.struck_by:
            target.struck_by.append(striker.id)
    if guarding := find_guard(t, plan):
        guard, guarded, power = guarding
        guard.charge -= roster.charge_cost(guard, power)
        whom = "" if guard is guarded else text(" for {}", guarded)
        t.log(
            "**{}** {} spends {} charge{}, by standing order.",
            power.name,
            guard,
            roster.charge_cost(guard, power),
            whom,
            topic=EventTopic.GUARD,
            subject=guard.id,
            weight="routine",
            facts={
                "who": guard,
                "power": power.name,
                "whom": whom,
                "charge": roster.charge_cost(guard, power),
            },
        )
    for target_id, line in workings.items():
        t.aside("{}", line, topic=EventTopic.DEFENCE, subject=target_id, weight="routine", facts={})
    likely = odds.percent(gathered.chance(min(defences.values())))
    striker.strike -= plan.dice
    striker.charge -= charge
    aims = [
        defences[target.id] * wounds
        for target in targets
        for wounds in range(1, 2 if plan.is_blast else roster.wounds_left(t, target) + 1)
    ]
    hit = Hit(striker.id, defences, plan.dice, charge, plan.is_blast, plan.element)
    what = text("{} at {} ({} to wound)", striker, series(targets), likely)
    pools.roll(
        t,
        striker,
        Attempt.STRIKE,
        what,
        gathered,
        aims,
        hit,
        using=plan.power.name if plan.power else "Strike",
    )


class Hit(Step, tag="Hit"):
    who: str
    defences: dict[str, int]
    spent: int
    charge: int
    one_wound_each: bool
    element: str = ""

    def run(self, t: StoryMove) -> None:
        striker, count = t.state.fighter(self.who), pools.successes(t.state.fight.faces)
        targets = [t.state.fighter(target) for target in self.defences]
        able = roster.standing(t, t.state.heroes)
        if count < (lowest := min(self.defences.values())):
            back = pools.refund(striker, self.spent, count)
            t.log(
                "→ No wound against defence {}.{}",
                lowest,
                back,
                topic=EventTopic.MISS,
                subject=striker.id,
                outcome="failure",
                facts={
                    "who": striker,
                    "target": series(targets),
                    "needed": pools.count_text(lowest),
                    "refund": back,
                },
            )
            passions.on_aimed(t, striker, targets, able)
            passions.on_failure(t, striker, self.charge)
            return
        dealt = [self._wound(t, striker, target, count) for target in targets]
        passions.on_aimed(t, striker, targets, able)
        for victim, wounds in dealt:
            if wounds:
                passions.on_wounds(t, striker, victim, wounds)

    def _wound(self, t: StoryMove, striker: Fighter, target: Fighter, count: int) -> tuple[Fighter, int]:
        against = self.defences[target.id]
        wounds = min(count // against, 1) if self.one_wound_each else count // against
        working = text("{} {} defence {}", count, "v" if self.one_wound_each else "÷", against)
        if not wounds:
            t.log(
                "→ {}: no wound to {}.",
                working,
                target,
                topic=EventTopic.MISS,
                subject=striker.id,
                outcome="failure",
                facts={"who": striker, "target": target, "needed": pools.count_text(against), "refund": ""},
            )
            return target, 0
        victim = _cover(t, striker, target, wounds)
        dealt = min(wounds, roster.wounds_left(t, victim))
        victim.wounds += dealt
        out = roster.is_out(t, victim)
        _record(t, striker, victim, dealt)
        result = text("{}, **out**" if out else "{}", roster.wound_pips(t, victim))
        t.log(
            "→ {}: **{}** to {} {}",
            working,
            plural(wounds, "wound"),
            victim,
            result,
            topic=EventTopic.OUT if out else EventTopic.WOUND,
            subject=victim.id,
            outcome="failure",
            weight="major" if out and _is_a_great_fall(t, victim) else "normal",
            beat="hero" if isinstance(victim, Hero) else "foe",
            facts={
                "who": striker,
                "victim": victim,
                "wounds": plural(wounds, "wound"),
                "health": roster.health(t, victim),
                "element": self.element,
            },
        )
        if out:
            adventure.tell_fall(t, victim)
        return victim, dealt


def _record(t: StoryMove, striker: Fighter, victim: Fighter, wounds: int) -> None:
    fight = t.state.fight
    if fight.blows is not None:
        fight.blows = [blow for blow in fight.blows if blow.exchange == fight.exchange]
        fight.blows.append(Blow(fight.exchange, striker.id, victim.id, wounds))
    if isinstance(striker, Hero):
        striker.wounds_dealt += wounds
        striker.foes_defeated += roster.is_out(t, victim)


def _is_a_great_fall(g: StoryGame, victim: Fighter) -> bool:
    """A hero's, or the leading foe's. The last foe's is not, as the victory's own card follows it."""
    return isinstance(victim, Hero) or (victim is roster.leader(g) and bool(roster.allies(g, victim)))


def _cover(t: StoryMove, striker: Fighter, target: Fighter, wounds: int) -> Fighter:
    """Who takes the wounds: the target, or an ally who pays to."""
    for ally in roster.allies(t, target):
        wish = t.preset(ally.seat, "cover")
        rescues = wish == "rescue" and roster.wounds_left(t, target) <= wounds < roster.wounds_left(t, ally)
        if (wish == "always" or rescues) and ally.awesome >= PLAY.cover_tokens and ally is not striker:
            ally.awesome -= PLAY.cover_tokens
            t.log(
                "**Cover** {} pays {} Awesome Tokens to shield {}, by standing order.",
                ally,
                PLAY.cover_tokens,
                target,
                topic=EventTopic.COVER,
                subject=ally.id,
                facts={"who": ally, "friend": target, "tokens": PLAY.cover_tokens},
            )
            return ally
    return target
