"""The Master, his apprentice, and what comes out of the Hellmouth."""

from collections.abc import Sequence

from rules.games.scoobies.actions.guards import can_act, noting, scooby_requires, standing_at
from rules.games.scoobies.content.loading import load
from rules.games.scoobies.content.model import MASTER, TRIBUTE_TO_RISE, GearCard
from rules.games.scoobies.keys import (
    VICTORY,
    EventTopic,
    RollKey,
)
from rules.games.scoobies.monsters import common
from rules.games.scoobies.monsters.vampires import BORBA
from rules.games.scoobies.rules import checks
from rules.games.scoobies.rules.ending import end_game
from rules.games.scoobies.rules.enemies import foes
from rules.games.scoobies.rules.enemies.hooks import Behaviour, behaviour_of
from rules.games.scoobies.rules.town import board, choices, facts, losses
from rules.games.scoobies.rules.turns import spend_action
from rules.games.scoobies.state import Monster, Scooby, TownGame, TownMove
from rules.kit import Meaning, SeatId, action, odds, text
from rules.kit.sums import Pool

SPAWN, STUCK = "Hellmouth Spawn", "Stuck In The Hellmouth"
HYPNOSIS_PENALTY = 4


def hypnosis_check(scooby: Scooby) -> Pool:
    return checks.pool_of("filled bonds", scooby.health).minus("Hypnosis", HYPNOSIS_PENALTY)


def _spawning(g: TownGame) -> Meaning:
    """Only a Spawn that has no other before it is a big moment."""
    first = sum(monster.kind == SPAWN for monster in g.state.monsters) == 1
    told = facts.of_monster(g, SPAWN, g.content.hellmouth)
    return Meaning(topic=EventTopic.ARRIVAL, subject=SPAWN, weight="major" if first else "normal", facts=told)


@behaviour_of(MASTER)
class Master(Behaviour):
    def activate(self, t: TownMove, monster: Monster) -> None:
        """Once free: go to the fullest site, sire two, and call up a Spawn."""
        if self.is_dormant(t, monster):
            return
        monster.place = choices.fullest(t, t.content.sites) or monster.place
        taken = losses.take_people(t, 2, [monster.place])
        board.raise_vampires(t, board.hood_of(t, monster.place).cemetery, taken.count)
        foes.add_monster(t, SPAWN, t.content.hellmouth)
        t.log(
            "**The Master** goes to {} and {}.",
            board.spoken(t, monster.place),
            taken.told("makes vampires of"),
            **common.toll(t, monster, taken, "sire"),
        )
        t.log("**Hellmouth Spawn** answers his call, in the Hellmouth.", **_spawning(t))

    def is_dormant(self, g: TownGame, monster: Monster) -> bool:
        return foes.has(g, monster, STUCK)

    def after_feeding(self, t: TownMove, monster: Monster) -> None:
        if t.state.unsealed:
            foes.add_monster(t, SPAWN, t.content.hellmouth)
            t.log("**Hellmouth Spawn** crawls from the unsealed Hellmouth.", **_spawning(t))

    def claims_third_victim(self, g: TownGame, monster: Monster) -> bool:
        return foes.has(g, monster, "Order of Aurelius")

    def react(self, t: TownMove, monster: Monster) -> None:
        if t.state.tribute >= TRIBUTE_TO_RISE and foes.has(t, monster, STUCK):
            foes.remove_quality(t, MASTER, STUCK)
            t.log(
                "**The Master is free.** He will leave the Hellmouth when he is next activated.",
                topic=EventTopic.EMPOWERMENT,
                subject=MASTER,
                outcome="success",
                weight="major",
                beat="free",
                facts=facts.of_monster(t, MASTER),
            )

    def meet(self, t: TownMove, monster: Monster) -> None:
        for scooby in t.state.living:
            in_reach = scooby.place == monster.place and foes.has(t, monster, "Hypnosis")
            if scooby.held == "hypnotized" and not in_reach:
                scooby.held = ""
                t.log(
                    "**Hypnosis** lifts from {}.",
                    scooby.name,
                    topic=EventTopic.HYPNOSIS,
                    subject=scooby.name,
                    outcome="success",
                    beat="lifts",
                    facts={"who": scooby.name},
                )
            elif in_reach and not scooby.immune and not scooby.held:
                self._hypnotize(t, scooby)

    def before_acting(self, t: TownMove, monster: Monster, scooby: Scooby) -> None:
        if scooby.held == "hypnotized":
            self._hypnotize(t, scooby)

    @staticmethod
    def _hypnotize(t: TownMove, scooby: Scooby) -> None:
        result = checks.roll(t, scooby, RollKey.HYPNOSIS, "Hypnosis", hypnosis_check(scooby))
        scooby.immune = result.successes > 0
        scooby.held = "" if scooby.immune else "hypnotized"
        outcome = "resists for good" if scooby.immune else "cannot act or move"
        t.log(
            "**Hypnosis** {}. {} {}.",
            result,
            scooby.name,
            outcome,
            topic=EventTopic.HYPNOSIS,
            subject=scooby.name,
            outcome=result.outcome,
            facts={"who": scooby.name, "no_dice": result.no_dice},
        )
        if scooby.held:
            t.interrupt(scooby.seat, "you are hypnotized.")

    def warning(self, g: TownGame, monster: Monster, scooby: Scooby) -> str:
        if scooby.immune or not foes.has(g, monster, "Hypnosis"):
            return ""
        return f"{odds.percent(hypnosis_check(scooby).chance())} to resist Hypnosis"

    def stat_bonus(self, g: TownGame, monster: Monster, stat: str, against: Scooby | None) -> int:
        if stat != "Combat":
            return 0
        bonus = int(foes.has(g, monster, STUCK))
        if against and checks.character(g, against).slayer and foes.has(g, monster, "Prophecy"):
            bonus += 1 if monster.place == g.content.hellmouth else -1
        return bonus

    def cancels_bonus(self, g: TownGame, monster: Monster, weapon: GearCard) -> bool:
        return weapon.ranged and foes.has(g, monster, "Celerity")

    def on_defeat(self, t: TownMove, monster: Monster) -> None:
        t.state.monsters = [other for other in t.state.monsters if other.kind != SPAWN]
        summary = text("**The scoobies win.** The Master is dust, and {} people live.", board.human_count(t))
        end_game(t, VICTORY, summary)


@behaviour_of("The Anointed One")
class AnointedOne(Behaviour):
    def enter(self, t: TownMove, kind: str) -> None:
        borba = t.state.monster(BORBA)
        assert borba, "His card brings Borba first."
        common.arrive(t, kind, borba.place, sidekick=True)

    def activate(self, t: TownMove, monster: Monster) -> None:
        master = t.state.monster(MASTER)
        if master and master.place != monster.place:
            monster.place = master.place
            t.log(
                "**{}** joins the Master {}.",
                monster.kind,
                board.at(t, master.place),
                **common.roaming(t, monster),
            )

    def is_dormant(self, g: TownGame, monster: Monster) -> bool:
        master = g.state.monster(MASTER)
        return not master or (master.place == monster.place and foes.has(g, master, STUCK))

    def react(self, t: TownMove, monster: Monster) -> None:
        if t.state.tribute != TRIBUTE_TO_RISE - 1 or not foes.has(t, monster, "Lure"):
            return
        for slayer in (scooby for scooby in t.state.living if checks.character(t, scooby).slayer):
            foes.remove_quality(t, monster.kind, "Lure")
            t.log(
                "**Lure** {} draws {} into the Hellmouth.",
                monster.kind,
                slayer.name,
                topic=EventTopic.TRAP,
                subject=slayer.name,
                outcome="failure",
                weight="major",
                beat="lure",
                facts={"who": slayer.name},
            )
            board.drag(t, slayer, t.content.hellmouth)

    def ally_combat(self, g: TownGame, monster: Monster, ally: Monster) -> int:
        return ally.kind == MASTER and ally.place == g.content.hellmouth and foes.has(g, monster, "Prophecy")


@behaviour_of(SPAWN)
class Spawn(Behaviour):
    def activate(self, t: TownMove, monster: Monster) -> None:
        hood, hoods = board.hood_of(t, monster.place), t.content.hoods
        if t.state.at(monster.place):
            t.log(
                "**{}** stays to fight {}.",
                monster.kind,
                board.at(t, monster.place),
                **common.hunting(t, monster, t.state.at(monster.place)[0]),
            )
        elif monster.place == t.content.hellmouth:
            monster.place = hood.name
            t.log("**{}** climbs into {}.", monster.kind, hood.name, **common.roaming(t, monster))
        elif site := choices.fullest(t, hood.sites):
            monster.place = site
            taken = losses.take_people(t, t.state.people[site], [site])
            t.log("**{}** {}.", monster.kind, taken.told("eats"), **common.toll(t, monster, taken))
        else:
            monster.place = (
                choices.best(t, hood.links, lambda name: board.people_in(t, hoods[name])) or hood.name
            )
            t.log("**{}** moves on to {}.", monster.kind, monster.place, **common.roaming(t, monster))


def _may_unseal(g: TownGame, scooby: Scooby) -> str | None:
    if not checks.character(g, scooby).unseals or g.option("evil-objectives") == "off":
        return "Only Willow can do that, at a table that plays with evil objectives."
    return "The Hellmouth is already unsealed." if g.state.unsealed else None


@action(
    "unseal",
    "Action, Willow only: open the Hellmouth with a Research roll. It is her evil objective",
    checks.use_param("Research"),
    blocked_reason=scooby_requires(_may_unseal, can_act, standing_at(load().hellmouth)),
    note=noting(lambda g, scooby: checks.skill_odds(g, scooby, "Research")),
)
def unseal(t: TownMove, seat: SeatId, use: Sequence[str] = ()) -> None:
    scooby = t.state.played_by(seat)
    result = checks.roll(t, scooby, RollKey.UNSEAL, "Unseal", checks.check(t, scooby, "Research", use))
    t.state.unsealed = result.successes > 0
    outcome = "Every feeding will now let out a Spawn" if t.state.unsealed else "The seal holds"
    t.log(
        "**Unseal** the Hellmouth: {}. {}.",
        result,
        outcome,
        topic=EventTopic.RITUAL,
        subject=scooby.name,
        outcome=result.outcome,
        weight="major" if result.successes else "normal",
        beat="unsealed" if result.successes else "sealed",
        facts={"who": scooby.name},
    )
    checks.spend_cards(t, scooby, use)
    spend_action(t, scooby)
