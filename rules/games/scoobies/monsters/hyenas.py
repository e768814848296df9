"""The Pack, and the zookeeper who wants its power."""

from collections.abc import Sequence

from rules.games.scoobies import board, bonds, foes
from rules.games.scoobies.checks import score
from rules.games.scoobies.hooks import Behaviour, Occasion, behaviour_of
from rules.games.scoobies.keys import EventTopic, RollKey
from rules.games.scoobies.monsters import habits
from rules.games.scoobies.state import Monster, Scooby, TownGame, TownTable
from rules.kit import text

PACK, WEIRICK, ZOO = "The Pack", "Doctor Weirick", "Sunnydale Zoo"
RAMPAGE = 5


@behaviour_of(WEIRICK)
class Weirick(Behaviour):
    def enter(self, t: TownTable, kind: str) -> None:
        habits.arrive(t, kind, ZOO)

    def activate(self, t: TownTable, monster: Monster) -> None:
        if foes.has(t, monster, "Hyena Spirit"):
            hood, went = habits.roam(t, monster)
            toll = board.take_people(t, 1, hood.sites, board.smallest)
            t.log(
                "**{}** {} and {}.",
                WEIRICK,
                went,
                toll.told(),
                topic=EventTopic.VICTIMS,
                subject=WEIRICK,
                outcome=toll.outcome,
            )
        elif prey := _quarry(t, monster):
            monster.place = prey.place
            t.log(
                "**{}** hunts {} {}.",
                WEIRICK,
                prey.name,
                board.at(t, prey.place),
                topic=EventTopic.HUNT,
                subject=WEIRICK,
            )

    def is_dormant(self, g: TownGame, monster: Monster) -> bool:
        return not (foes.has(g, monster, "Hyena Spirit") or _quarry(g, monster))

    def on_kill(self, t: TownTable, monster: Monster, scooby: Scooby) -> None:
        if monster.quarry and scooby.place == ZOO and foes.has(t, monster, "Masai Ritual"):
            foes.remove_quality(t, WEIRICK, "Masai Ritual")
            monster.gained.append("Hyena Spirit")
            t.log(
                "**{}** completes his ritual: +1 to every stat.",
                WEIRICK,
                topic=EventTopic.EMPOWERMENT,
                subject=WEIRICK,
                outcome="success",
                weight="major",
            )

    def stat_bonus(self, g: TownGame, monster: Monster, stat: str, against: Scooby | None) -> int:
        return foes.has(g, monster, "Hyena Spirit")


@behaviour_of(PACK)
class Pack(Behaviour):
    def enter(self, t: TownTable, kind: str) -> None:
        pack = habits.arrive(t, kind, *board.random_school_site(t, kind))
        if t.state.living and foes.has(t, pack, "The Enemy Within"):
            victim, who = board.random_scooby(t, "The Enemy Within")
            victim.possessed_by = PACK
            t.log(
                "**The Enemy Within** takes {}: acting away from the Pack will deplete a bond.",
                who,
                topic=EventTopic.POSSESSION,
                subject=victim.name,
                outcome="failure",
                weight="major",
            )

    def activate(self, t: TownTable, monster: Monster) -> None:
        """While it chases someone it stays on their heels, but still feeds."""
        chasing = _quarry(t, monster)
        if monster.stage:
            toll = board.take_people(t, RAMPAGE, board.hood_of(t, monster.place).sites, board.smallest)
            onward = "" if chasing else text(", then {}", habits.roam_sites(t, monster))
            t.log(
                "**{}** {}{}.",
                PACK,
                toll.told(),
                onward,
                topic=EventTopic.VICTIMS,
                subject=PACK,
                outcome=toll.outcome,
            )
        elif not chasing:
            t.log("**{}** {}.", PACK, habits.roam_school(t, monster), topic=EventTopic.ROAMING, subject=PACK)

    def each_phase(self, t: TownTable, monster: Monster) -> bool:
        """Its die is rolled until its first kill."""
        if monster.stage:
            return False
        roll, chasing = board.evil_die(t, RollKey.PACK_HUNT, PACK), _quarry(t, monster)
        toll = board.take_people(t, 1 if roll.total <= 2 else 0, [monster.place])
        if toll.count:
            monster.stage = "rampage"
            onward = "" if chasing else text(", then {}", habits.roam(t, monster)[1])
            t.log(
                "**{}** {} {}{}. From now on it kills {} at a time.",
                PACK,
                roll,
                toll.told(),
                onward,
                RAMPAGE,
                topic=EventTopic.EMPOWERMENT,
                subject=PACK,
                outcome="success",
                weight="major",
            )
        elif roll.total <= 2 and not chasing:
            t.log(
                "**{}** {} finds nobody, and {}.",
                PACK,
                roll,
                habits.roam_school(t, monster, monster.place),
                topic=EventTopic.VICTIMS,
                subject=PACK,
                outcome="failure",
            )
        else:
            t.aside(
                "The Pack only prowls {}.", roll, topic=EventTopic.ROAMING, subject=PACK, weight="routine"
            )
        return True

    def react(self, t: TownTable, monster: Monster) -> None:
        prey = _quarry(t, monster)
        if prey and prey.place != monster.place:
            monster.place = prey.place
            t.log(
                "**{}** chases {} to {}.",
                PACK,
                prey.name,
                board.spoken(t, prey.place),
                topic=EventTopic.HUNT,
                subject=PACK,
            )

    def on_attacked(self, t: TownTable, monster: Monster, scooby: Scooby) -> None:
        monster.quarry = [scooby.name, *(name for name in monster.quarry if name != scooby.name)]

    def on_evade(self, t: TownTable, monster: Monster, scooby: Scooby, *, success: bool) -> None:
        if success and scooby.name in monster.quarry:
            monster.quarry.remove(scooby.name)
        self._punish(t, scooby, len(scooby.bonds))

    def after_action(self, t: TownTable, monster: Monster, scooby: Scooby, *, targeted: bool) -> None:
        self._punish(t, scooby, len(scooby.bonds) if targeted else scooby.place != monster.place)

    @staticmethod
    def _punish(t: TownTable, scooby: Scooby, count: int) -> None:
        pack_bonds = [bond for bond in scooby.bonds if bond.filled and bonds.is_friendship(t, bond)]
        if scooby.possessed_by == PACK and pack_bonds and count:
            t.log(
                "**The Enemy Within** {}.",
                bonds.deplete(t, scooby, count, pack_bonds),
                topic=EventTopic.POSSESSION,
                subject=scooby.name,
                outcome="failure",
            )

    def on_quality_removed(self, t: TownTable, monster: Monster, quality: str) -> None:
        if quality == "The Enemy Within":
            self.on_defeat(t, monster)
        elif quality == "Feral":
            t.log(
                "**{}** is cured.",
                PACK,
                topic=EventTopic.DEFEAT,
                subject=PACK,
                outcome="failure",
                weight="major",
            )
            foes.defeat(t, monster)
            self._lure_to_zoo(t, self.prey(t, monster, "research"))

    def prey(self, g: TownGame, monster: Monster, occasion: Occasion) -> Sequence[Scooby]:
        curing = occasion == "research" and g.state.active and g.state.active.place == ZOO
        return board.foremost(g.state.living if curing else [], lambda scooby: -score(g, scooby, "Support"))

    @staticmethod
    def _lure_to_zoo(t: TownTable, tied: Sequence[Scooby]) -> None:
        prey = board.chosen_scooby(t, tied)
        weirick = t.state.monster(WEIRICK)
        if prey:
            t.log(
                "**{}** is drawn to the Zoo{}{}.",
                prey.name,
                board.how_picked(t, tied),
                ", where Doctor Weirick attacks" if weirick else "",
                topic=EventTopic.TRAP,
                subject=prey.name,
                outcome="failure",
            )
            board.drag(t, prey, ZOO)
        if prey and weirick:
            weirick.provoked, weirick.quarry = True, [prey.name]

    def on_defeat(self, t: TownTable, monster: Monster) -> None:
        for scooby in (scooby for scooby in t.state.scoobies if scooby.possessed_by == PACK):
            scooby.possessed_by = ""
            t.log(
                "**{}** is free of the Pack.",
                scooby.name,
                topic=EventTopic.POSSESSION,
                subject=scooby.name,
                outcome="success",
            )

    def status(self, g: TownGame, monster: Monster) -> Sequence[str]:
        prey = _quarry(g, monster)
        return [*([f"chasing {prey.name}"] if prey else []), "research it at the Zoo"]


def _quarry(g: TownGame, monster: Monster) -> Scooby | None:
    return next((scooby for name in monster.quarry for scooby in g.state.living if scooby.name == name), None)
