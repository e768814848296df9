"""The Master's servants. Red cubes act together, in `feeding.py`."""

from collections.abc import Iterator, Sequence

from rules.games.scoobies import board, foes
from rules.games.scoobies.actions.gates import needs
from rules.games.scoobies.content import BOSS, TRIBUTE_TO_RISE, load
from rules.games.scoobies.hooks import Behaviour, behaviour_of
from rules.games.scoobies.keys import EventTopic, RollKey
from rules.games.scoobies.monsters import habits
from rules.games.scoobies.state import Monster, Scooby, TownGame, TownTable
from rules.games.scoobies.turns import announce
from rules.kit import Args, Option, Param, SeatId, action, plural, text

CLAW, BORBA = "Claw Vampire", "Andrew Borba"
CREW = 5


@behaviour_of(BOSS)
class Boss(Behaviour):
    def on_defeat(self, t: TownTable, monster: Monster) -> None:
        t.state.dusted += 1


@behaviour_of(CLAW)
class Claw(Behaviour):
    def enter(self, t: TownTable, kind: str) -> None:
        habits.arrive_in_random_hood(t, kind)

    def activate(self, t: TownTable, monster: Monster) -> None:
        """Roam, kill two and sire a third."""
        hood, went = habits.roam(t, monster)
        toll = board.take_people(t, 3, hood.sites)
        sired = toll.count == 3
        board.raise_vampires(t, hood.cemetery, sired)
        t.log(
            "**{}** {} and {}{}.",
            monster.kind,
            went,
            toll.told(),
            ". One rises as a vampire" if sired else "",
            topic=EventTopic.VICTIMS,
            subject=monster.kind,
            outcome=toll.outcome,
        )

    def on_defeat(self, t: TownTable, monster: Monster) -> None:
        t.state.radar = True
        t.log(
            "**Better Than Radar** Anyone may now use radar, once, to expose a hidden monster.",
            topic=EventTopic.DEFEAT,
            subject=monster.kind,
            outcome="failure",
        )


def _hidden_monsters(g: TownGame, seat: SeatId, args: Args) -> Iterator[Option]:
    for monster in g.state.monsters:
        for quality in foes.disguises(g, monster):
            yield Option(monster.kind, note=f"removes {quality}")


@action(
    "radar",
    "Free, once the Claw Vampire is beaten: strip a monster of Human Guise or Body Swap",
    Param("target", "The hidden monster", _hidden_monsters, names=list(load().species)),
    blocked_reason=needs(lambda g, _: None if g.state.radar else "Defeat the Claw Vampire first."),
    off_turn=True,
)
def radar(t: TownTable, seat: SeatId, target: str) -> None:
    monster = t.state.monster(target)
    assert monster
    quality = foes.disguises(t, monster)[0]
    t.state.radar = False
    t.log(
        "**Radar** {} loses {}.",
        target,
        quality,
        topic=EventTopic.UNMASKING,
        subject=target,
        outcome="failure",
        weight="major",
    )
    foes.remove_quality(t, target, quality)
    foes.return_card(t, CLAW)
    announce(t, seat)


class Courtier(Behaviour):
    def activate(self, t: TownTable, monster: Monster) -> None:
        """Roam, sire one victim and send a second to the Master."""
        hood, went = habits.roam(t, monster)
        toll = board.take_people(t, 2, hood.sites)
        board.raise_vampires(t, hood.cemetery, min(1, toll.count))
        tribute = board.pay_tribute(t, toll.count // 2)
        sired = ". One rises as a vampire" if toll.count else ""
        t.log(
            "**{}** {} and {}{}.{}",
            monster.kind,
            went,
            toll.told("takes"),
            sired,
            tribute,
            topic=EventTopic.VICTIMS,
            subject=monster.kind,
            outcome=toll.outcome,
        )


@behaviour_of(BORBA)
class Borba(Courtier):
    def enter(self, t: TownTable, kind: str) -> None:
        habits.arrive(t, kind, *board.random_site(t, kind))


@behaviour_of("Darla")
class Darla(Courtier):
    def breaks_bond(self, g: TownGame, monster: Monster) -> bool:
        return foes.has(g, monster, "Manipulator")


@behaviour_of("The Three")
class TheThree(habits.Hunter):
    def enter(self, t: TownTable, kind: str) -> None:
        habits.arrive_in_random_hood(t, kind)


@behaviour_of("Luke")
class Luke(Courtier):
    def activate(self, t: TownTable, monster: Monster) -> None:
        if not self.is_dormant(t, monster):
            super().activate(t, monster)

    def is_dormant(self, g: TownGame, monster: Monster) -> bool:
        return bool(monster.stage)

    def each_phase(self, t: TownTable, monster: Monster) -> bool:
        if monster.stage:
            self._reap(t, monster)
        elif self._is_over(t):
            return False
        else:
            roll = board.evil_die(t, RollKey.HARVEST, "Harvest")
            if roll.total == 1:
                t.log(
                    "**The Harvest begins** {}.",
                    roll,
                    topic=EventTopic.HARVEST,
                    subject=monster.kind,
                    outcome="success",
                    weight="major",
                )
                self._gather(t, monster)
            else:
                t.aside(
                    "Luke's Harvest waits {}: it begins on a 1.",
                    roll,
                    topic=EventTopic.HARVEST,
                    subject=monster.kind,
                    weight="routine",
                )
        return True

    def react(self, t: TownTable, monster: Monster) -> None:
        if monster.stage and self._is_over(t):
            self._disband(t, monster)

    def on_attacked(self, t: TownTable, monster: Monster, scooby: Scooby) -> None:
        if monster.stage:
            t.state.harvest_halted = t.round + 1

    def on_defeat(self, t: TownTable, monster: Monster) -> None:
        if monster.stage:
            self._disband(t, monster)

    def status(self, g: TownGame, monster: Monster) -> Sequence[str]:
        if not monster.stage:
            return ()
        halted = (
            f", halted through round {g.state.harvest_halted}" if g.round <= g.state.harvest_halted else ""
        )
        return [f"the Harvest, with a crew of {monster.crew}{halted}"]

    @staticmethod
    def _is_over(g: TownGame) -> bool:
        return g.state.tribute >= TRIBUTE_TO_RISE and g.option("harvest") == "ends"

    @staticmethod
    def _gather(t: TownTable, luke: Monster) -> None:
        """His crew comes from the streets, then the cemeteries, then the people where he stands."""
        luke.stage, luke.place = "harvest", board.fullest(t, t.content.sites) or luke.place
        hoods = t.content.hoods.values()
        for places in ([hood.name for hood in hoods], [hood.cemetery for hood in hoods]):
            wished = [place for place in board.steered(t) if place in places]
            for place in (*wished, *sorted(places, key=lambda place: -board.cubes(t, place))):
                count = min(CREW - luke.crew, board.cubes(t, place))
                board.add_cubes(t, place, -count)
                luke.crew += count
        toll = board.take_people(t, CREW - luke.crew, [luke.place])
        luke.crew += toll.count
        t.state.risen += toll.count
        t.log(
            "**Luke** takes {} to {}{}. From next turn they feed the Master, unless someone fights them.",
            *(plural(luke.crew, "vampire"), board.spoken(t, luke.place)),
            text(", and {}", toll.told("makes vampires of")) if toll.count else "",
            topic=EventTopic.HARVEST,
            subject=luke.kind,
        )

    @staticmethod
    def _reap(t: TownTable, luke: Monster) -> None:
        if t.round <= t.state.harvest_halted:
            t.aside(
                "The Harvest is halted through round {}.",
                t.state.harvest_halted,
                topic=EventTopic.HARVEST,
                subject=luke.kind,
                outcome="failure",
                weight="routine",
            )
            return
        if not t.state.people.get(luke.place):
            luke.place = board.fullest(t, t.content.sites) or luke.place
        count = 1 + luke.crew
        if t.option("harvest") == "ends":
            count = min(count, TRIBUTE_TO_RISE - t.state.tribute)
        toll = board.take_people(t, count, [luke.place])
        t.log(
            "**The Harvest** {}.{}",
            toll.told("takes"),
            board.pay_tribute(t, toll.count),
            topic=EventTopic.HARVEST,
            subject=luke.kind,
            outcome=toll.outcome,
        )

    @staticmethod
    def _disband(t: TownTable, luke: Monster) -> None:
        streets = board.hood_of(t, luke.place).name
        board.add_cubes(t, streets, luke.crew)
        crew = f" Its crew of {luke.crew} takes to the streets of {streets}." if luke.crew else ""
        t.log("**The Harvest** is over.{}", crew, topic=EventTopic.HARVEST, subject=luke.kind)
        luke.stage, luke.crew = "", 0
