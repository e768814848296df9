"""Filling the pools: maneuvers, gift dice and catching your breath."""

from rules.games.anima.content.charts import PLAY
from rules.games.anima.rules import passions, roster
from rules.games.anima.rules.combat import pools
from rules.games.anima.state import Fighter, Skill, StoryGame, StoryMove
from rules.kit import Step, text


def most_dice(fighter: Fighter) -> int:
    return min(fighter.action, PLAY.maneuver_dice)


def giver(g: StoryGame, fighter: Fighter) -> Fighter | None:
    willing = (
        ally
        for ally in g.state.side_of(fighter)
        if any(name in ("anyone", fighter.id) for name in g.preset_list(ally.seat, "gift"))
        and ally is not fighter
        and ally.action
        and not roster.is_out(g, ally)
    )
    return max(willing, key=lambda ally: ally.action, default=None)


def terms(g: StoryGame, fighter: Fighter, skill: Skill, dice: int) -> pools.Terms:
    found = [*pools.skill_terms(fighter, skill), (dice, "action")]
    if ally := giver(g, fighter):
        found.append((1, text("gift from {}", ally)))
    if "Quickened" in fighter.conditions:
        found.append((1, "Quickened"))
    return found + pools.sight_terms(g, fighter)


def maneuver(t: StoryMove, fighter: Fighter, skill: Skill, dice: int) -> None:
    pool = terms(t, fighter, skill, dice)
    if ally := giver(t, fighter):
        ally.action -= 1
        t.aside("A standing order gives {} an action die from {}.", fighter, ally)
    fighter.action -= dice
    pools.mark(fighter, skill)
    aims = [min(PLAY.maneuver_keeps, pools.total(pool))]
    pools.roll(t, fighter, "Maneuver", fighter.as_text(), pool, aims, Earn(fighter.id, dice))


class Earn(Step, tag="Earn"):
    who: str
    spent: int

    def run(self, t: StoryMove) -> None:
        fighter, faces = t.state.fighter(self.who), t.state.fight.faces
        earned, sixes = pools.successes(faces), faces.count(6)
        if not earned:
            fighter.action += self.spent
            t.log("→ Nothing earned, so the action dice come back.")
            return
        charge = roster.gain_charge(fighter, min(sixes, PLAY.maneuver_keeps))
        strike = min(earned - sixes, PLAY.maneuver_keeps - charge)
        fighter.strike += strike
        awesome = earned >= PLAY.maneuver_keeps
        fighter.awesome += awesome
        gains = [f"+{strike} strike (now {fighter.strike})"] * bool(strike)
        gains += [f"+{charge} charge (now {fighter.charge})"] * bool(charge) + ["an Awesome Token"] * awesome
        t.log("→ {}.", ", ".join(gains) or "No room for more charge")
        if awesome:
            passions.on_token(t, fighter)


def breath_gain(g: StoryGame, fighter: Fighter) -> int:
    gain = PLAY.breath + bool(roster.powers_of(g, fighter, "stamina"))
    return max(0, min(gain, roster.action_pool(g, fighter) - fighter.action))


def catch_breath(t: StoryMove, fighter: Fighter) -> None:
    gain = breath_gain(t, fighter)
    fighter.action += gain
    t.log("**Breath** {}: +{} action (now {}).", fighter, gain, fighter.action)
