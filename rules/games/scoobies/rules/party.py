"""Scoobies entering the game, dying, and being replaced."""

from rules.games.scoobies.content.model import FUN, Character
from rules.games.scoobies.keys import SCOOBIES_DEAD, DrawKey, EventTopic
from rules.games.scoobies.rules import bonds
from rules.games.scoobies.rules.ending import end_game
from rules.games.scoobies.rules.town import facts
from rules.games.scoobies.rules.town.board import at
from rules.games.scoobies.state import Bond, Scooby, TownGame, TownMove
from rules.kit import Option, SeatId, Text, UserText, text
from rules.kit.questions import PickOne


def skill_line(skills: dict[str, int]) -> str:
    return " · ".join(f"{skill} {value}" for skill, value in skills.items())


def as_option(who: Character) -> Option:
    return Option(who.name, note=f"{who.pitch}. {skill_line(who.skills)}", aliases=(who.full_name,))


def unused(g: TownGame) -> list[Character]:
    taken = [*(scooby.name for scooby in g.state.scoobies), *g.state.entering.values()]
    return [who for who in g.content.characters.values() if who.name not in taken]


def bring_in(t: TownMove) -> None:
    """Sets up everyone who is entering, and hands out the bonds that were waiting for them."""
    newcomers = []
    for seat, name in t.state.entering.items():
        who = t.content.characters[name]
        scooby = Scooby(name, seat, who.home, [Bond(FUN), Bond(who.job.bond)], 1, trained=[*who.trained])
        scooby.spare_bonds = bonds.bonds_to_give(t, scooby)
        t.seat(seat).character = UserText.builtin(name)
        newcomers.append(scooby)
        if t.round > 1:
            t.log(
                "**{}** joins the fight, {}.",
                name,
                at(t, who.home),
                topic=EventTopic.RECRUIT,
                subject=name,
                beat="joins",
                facts=facts.of_scooby(t, scooby),
            )
    t.state.scoobies += newcomers
    t.state.entering = {}
    bonds.give_bonds(t, newcomers)


def remove_the_dead(t: TownMove) -> None:
    dead = [scooby for scooby in t.state.living if not scooby.has_health]
    if not dead:
        return
    for scooby in dead:
        scooby.alive = False
    for scooby in dead:
        _remove(t, scooby)
    if not t.state.turn:
        t.post()
    if t.state.entering or t.questions:
        return
    if not t.state.living:
        end_game(t, SCOOBIES_DEAD, text("**The Master wins.** No scooby is left to stand against him."))
    bonds.give_bonds(t)


def _remove(t: TownMove, scooby: Scooby) -> None:
    dropped = " Their gear lies there." if scooby.gear else ""
    t.log(
        "**{} dies** {}, with no bond left.{}",
        scooby.name,
        at(t, scooby.place),
        dropped,
        topic=EventTopic.DEATH,
        subject=scooby.name,
        outcome="failure",
        weight="major",
        facts=facts.of_scooby(t, scooby)
        | {"gear": " Gear lies there for the taking." if scooby.gear else ""},
    )
    if scooby.gear:
        t.state.lying.setdefault(scooby.place, []).extend(scooby.gear)
    t.state.decks[DrawKey.ABILITY].discards += [*scooby.abilities, *scooby.learned]
    scooby.gear, scooby.abilities, scooby.learned, scooby.held = [], [], [], ""
    send_nests_home(t, scooby)
    bonds.refund_bonds(t, scooby)
    free = unused(t)
    if len(free) <= len(t.questions):
        t.aside(
            "No scooby is left to replace {}.",
            scooby.name,
            topic=EventTopic.RECRUIT,
            subject=scooby.name,
            outcome="failure",
            beat="nobody",
            facts={"who": scooby.name},
        )
    elif len(free) == 1:
        _recruit(t, scooby.seat, free[0].name)
    else:
        t.ask(scooby.seat, ChooseReplacement())


def send_nests_home(t: TownMove, scooby: Scooby) -> None:
    t.state.ambushes = {site: prey for site, prey in t.state.ambushes.items() if prey != scooby.name}


def _recruit(t: TownMove, seat: SeatId, name: str) -> None:
    t.state.entering[seat] = name
    t.log(
        "**{}** will enter next round, in place of {}.",
        name,
        t.state.played_by(seat).name,
        topic=EventTopic.RECRUIT,
        subject=name,
        beat="coming",
        facts={"who": name, "fallen": t.state.played_by(seat).name},
    )


class ChooseReplacement(PickOne, tag="ChooseReplacement"):
    """The others play on meanwhile, but the round waits for the answer."""

    blocking = False

    def prompt(self, g: TownGame, seat: SeatId) -> Text:
        return text("{} is dead. Who will you play from next round?", g.state.played_by(seat).name)

    def choices(self, g: TownGame, seat: SeatId) -> list[Option]:
        return [as_option(who) for who in unused(g)]

    def on_pick(self, t: TownMove, seat: SeatId, choice: str) -> None:
        _recruit(t, seat, choice)
