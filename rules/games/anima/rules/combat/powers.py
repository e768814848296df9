"""Powers that take an action."""

from rules.games.anima.content.charts import GLOSSARY
from rules.games.anima.content.model import ACTION_EFFECTS, Power
from rules.games.anima.keys import EventTopic
from rules.games.anima.rules import roster
from rules.games.anima.rules.combat import strikes
from rules.games.anima.state import Fighter, Foe, StoryGame, StoryMove
from rules.kit import series

ON_ALL_ENEMIES = ("blast", "drain")


def targets(g: StoryGame, user: Fighter, power: Power) -> list[Fighter]:
    """Those whom it would affect."""
    if power.effect in ON_ALL_ENEMIES:
        return roster.enemies(g, user) if power.effect == "drain" or user.strike else []
    side = roster.enemies(g, user) if power.effect == "affliction" else [user, *roster.allies(g, user)]
    if power.effect == "heal":
        return [ally for ally in side if ally.wounds and "Diseased" not in ally.conditions]
    return [fighter for fighter in side if power.condition not in fighter.conditions]


def usable(g: StoryGame, user: Fighter) -> list[Power]:
    return [
        power
        for power in roster.powers_of(g, user, *ACTION_EFFECTS)
        if roster.charge_cost(user, power) <= user.charge and targets(g, user, power)
    ]


def use(t: StoryMove, user: Fighter, power: Power, target: Fighter | None = None) -> None:
    """With no target, it falls on every enemy."""
    victims = [target] if target else targets(t, user, power)
    if power.effect == "blast":
        strikes.strike(t, strikes.Plan(user, victims, roster.strike_dice(t, user), power))
        return
    user.charge -= roster.charge_cost(user, power)
    if power.effect == "heal":
        (patient,) = victims
        patient.wounds = max(0, patient.wounds - power.amount)
        t.log(
            "**{}** {} heals {}: wounds {}",
            power.name,
            user,
            patient,
            roster.wound_pips(t, patient),
            topic=EventTopic.HEAL,
            subject=patient.id,
            outcome="success",
            facts={"who": user, "patient": patient, "power": power.name, "health": roster.health(t, patient)},
        )
        return
    for victim in victims:
        if power.condition not in victim.conditions:
            victim.conditions.append(power.condition)
        if power.effect == "drain":
            victim.charge = max(0, victim.charge - power.amount)
    if power.effect == "drain" and isinstance(user, Foe):
        user.drained = True
    drain = f" Each loses {power.amount} charge." if power.effect == "drain" else ""
    meaning = GLOSSARY.conditions[power.condition]
    t.log(
        "**{}** {} leaves {} {}: {}.{}",
        power.name,
        user,
        series(victims),
        power.condition,
        meaning,
        drain,
        topic=EventTopic.POWER,
        subject=user.id,
        outcome="success",
        weight="major" if power.is_boss else "normal",
        facts={
            "who": user,
            "power": power.name,
            "targets": series(victims),
            "condition": power.condition,
            "meaning": f"{meaning}.{drain}",
        },
    )
