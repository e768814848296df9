"""Makes an effect so on its target's sheet."""

from rules.games.open_table.action_lines.model import Inflicted, Until
from rules.games.open_table.combat import rounds
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.rules import stages
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.state.conditions import Harm
from rules.games.open_table.state.fights import Affliction, Effect, Hit
from rules.games.open_table.upkeep import conditions, health
from rules.kit import GM, Piece, Text, UserText, plural, text

MOST_HITS = 12  # That a reaction can reach back over.


def affliction(given: Inflicted) -> Affliction:
    until = (given.until.edge, given.until.whose) if given.until else None
    return Affliction(UserText(given.name[: conditions.LONGEST]), given.rounds, until)


def worded(user: Character, target: Character, given: Affliction) -> Text:
    if not given.until:
        return text("**{}**{}", given.name, f" for {plural(given.rounds, 'round')}" if given.rounds else "")
    edge, whose = given.until
    sheet = user if whose == "user" else target
    return text("**{}** until {}'s next turn{}", given.name, sheet.name, " ends" if edge == "end" else "")


def _left(target: Character, done: Harm) -> list[Piece]:
    if not health.hp_of(target):
        return ["no Hp on the sheet, so that is for the GM to note"]
    return [told] if str(told := health.told(target, done)) else []


def apply(t: TabletopMove, user: Character, target: Character, effect: Effect) -> list[Piece]:
    """Gives what the table may read of how the target now stands."""
    news: list[Piece] = []
    harm, gave = Harm(), []
    if effect.damage:
        harm = health.harm(t, target, effect.damage, critical=effect.critical)
        news += _left(target, harm)
    if effect.healing is not None:
        news += _left(target, health.heal(t, target, effect.healing))
    if effect.temp_hp is not None and health.give_temp(t, target, effect.temp_hp) > effect.temp_hp:
        news.append("they do not add up, so the higher stands")
    for each in effect.afflictions if not conditions.is_dead(target) else ():
        is_new = not any(condition_names.same(held.name, each.name) for held in target.conditions)
        given = Inflicted(each.name, each.rounds, each.until and Until(*each.until))
        if conditions.inflict(t, user, target, given, held=effect.concentration):
            gave += [each.name] * is_new
            news.append(worded(user, target, each))
        else:
            news.append(text("no room on the sheet for {}", each.name))
    if effect.roll and any(lines.answers_a_hit(t, line.action) for line in lines.of(t, GM, target).values()):
        _remember(t, target, Hit(user.name, effect, harm, stages.round_of(t, stages.of(t, target)), gave))
    return news


def _remember(t: TabletopMove, target: Character, hit: Hit) -> None:
    fight = rounds.fight_of(t, target)
    if not fight.order:  # In free play, only the latest command's hits can be answered.
        rolled = [roll.number for roll in t.rolls]
        fight.hits = [each for each in fight.hits if each.effect.roll in rolled]
    fight.hits = [*fight.hits, hit][-MOST_HITS:]
