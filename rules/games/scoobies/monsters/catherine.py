"""Catherine Madison, the witch at school."""

from collections.abc import Sequence

from rules.games.scoobies import board, bonds, foes
from rules.games.scoobies.checks import score
from rules.games.scoobies.hooks import Behaviour, Occasion, behaviour_of
from rules.games.scoobies.monsters import habits
from rules.games.scoobies.state import Monster, Scooby, TownGame, TownTable

DARK_MAGIC_DAMAGE = 2


@behaviour_of("Catherine Madison")
class Catherine(Behaviour):
    def enter(self, t: TownTable, kind: str) -> None:
        foes.add_monster(t, kind, "")
        t.log("**{}** casts curses from hiding. Research her at the Madison House to expose her.", kind)

    def activate(self, t: TownTable, monster: Monster) -> None:
        t.log("**{}** {}.", monster.kind, habits.roam_school(t, monster))

    def each_phase(self, t: TownTable, monster: Monster) -> None:
        self._curse(t)
        self._attack(t, monster)

    @staticmethod
    def _curse(t: TownTable) -> None:
        school = t.content.school
        people = board.people_in(t, school)
        lair = board.best(t, filter(t.state.vampires.get, school.places), t.state.vampires.__getitem__)
        if not people and not lair:
            return
        roll = board.evil_die(t, "Curse")
        if roll.total <= 2 and lair and not people:
            board.add_cubes(t, lair, -1)
            t.state.dusted += 1
            t.log("**Curse** {} kills a vampire {}.", roll, board.at(t, lair))
        elif roll.total == 2:
            t.log("**Curse** {} {}.", roll, board.take_people(t, 1, school.sites).told())
        elif roll.total == 1 and t.state.living:
            victim, who = board.random_scooby(t, "Curse")
            victim.cursed = True
            t.log("**Curse** {} falls on {}: each action will break a bond.", roll, who)
        else:
            t.aside("The Curse misses {}.", roll)

    def prey(self, g: TownGame, monster: Monster, occasion: Occasion) -> Sequence[Scooby]:
        school = g.content.school.places if monster.place and occasion == "phase" else []
        at_school = [scooby for scooby in g.state.living if scooby.place in school]
        return board.foremost(at_school, lambda scooby: -score(g, scooby, "Combat"))

    def _attack(self, t: TownTable, catherine: Monster) -> None:
        tied = self.prey(t, catherine, "phase")
        victim, why = board.chosen_scooby(t, tied), board.how_picked(t, tied)
        if victim and foes.has(t, catherine, "Dark Magic"):
            t.log("**Dark Magic** {}{}.", bonds.deplete(t, victim, DARK_MAGIC_DAMAGE), why)
        elif victim:
            catherine.place, catherine.provoked = victim.place, True
            t.log("**{}** comes for {} {}{}.", catherine.kind, victim.name, board.at(t, victim.place), why)

    def after_action(self, t: TownTable, monster: Monster, scooby: Scooby, *, targeted: bool) -> None:
        if scooby.cursed:
            t.log("**Curse** {}.", bonds.break_bond(t, scooby, "cursed"))

    def on_quality_removed(self, t: TownTable, monster: Monster, quality: str) -> None:
        if quality == "Body Swap":
            monster.gained.append("Trophy Swap")
            t.log("**{}** is exposed, and {}.", monster.kind, habits.roam_school(t, monster))
        elif quality == "Trophy Swap":
            t.log("**{}** is undone by her own spell.", monster.kind)
            foes.defeat(t, monster)

    def on_defeat(self, t: TownTable, monster: Monster) -> None:
        for scooby in (scooby for scooby in t.state.living if scooby.cursed):
            scooby.cursed = False
            for bond in scooby.bonds:
                if bond.state == "cursed":
                    bond.state = "depleted"
            t.log("**Curse** lifts from {}. The bonds that it broke are only depleted.", scooby.name)

    def status(self, g: TownGame, monster: Monster) -> Sequence[str]:
        return [f"research her at the {'Chemistry Lab' if monster.place else 'Madison House'}"]
