"""What a hero does to others outside battle: Durkon's cure, and the Screw This! cards for a turn's start."""

from collections.abc import Iterator

from rules.games.dungeon import settings
from rules.games.dungeon.actions import guards, loot
from rules.games.dungeon.content.printed import CAST, RULES, SCHTICKS, TRICKS
from rules.games.dungeon.keys import DrawKey, EventTopic
from rules.games.dungeon.rules import inventory
from rules.games.dungeon.rules.battle import aftermath, tricks
from rules.games.dungeon.state import DungeonGame, DungeonMove, Hero
from rules.kit import Args, Option, Param, SeatId, Text, action, text
from rules.kit.guards import only_if, requires
from rules.kit.questions import PickOne

MYSELF = "myself"


def patients(g: DungeonGame) -> list[Hero]:
    hero = g.state.active
    nearby = (hero, *g.state.others_on_floor(hero))
    return [each for each in nearby if each.hp < RULES.hp and each.name not in g.state.turn.refused_healing]


def _patient_options(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for hero in patients(g):
        pays = " · pays you 1 loot" if hero.loot and hero.seat != seat else ""
        yield Option(
            hero.name,
            note=f"Hp {hero.hp}/{RULES.hp}{pays}",
            aliases=("me", MYSELF) if hero.seat == seat else (),
        )


@action(
    "heal",
    "Durkon, once per rest: heal a hero on your floor",
    Param("hero", "Whom", _patient_options, names=list(CAST)),
    blocked_reason=requires(
        guards.power_ready("cure", "Durkon"),
        guards.at_start_or_end,
        only_if(lambda g, _: patients(g), "Nobody on your floor is wounded and willing."),
    ),
    aliases=("cure",),
)
def heal(t: DungeonMove, seat: SeatId, hero: str) -> None:
    guards.stop_fighting(t)
    patient = t.state.heroes[hero]
    if patient.seat == seat:
        _cure(t, patient, "")
    elif settings.prompted(t, patient, "healing"):
        t.log(
            "**Cure** {} offers to heal {}.",
            t.state.turn.hero,
            hero,
            topic=EventTopic.HEALING,
            subject=hero,
            weight="routine",
            facts={"who": t.state.turn.hero, "patient": hero},
        )
        t.ask(patient.seat, AcceptHealing())
    else:
        t.reveal(DrawKey.HEALING)
        wishes = [key for key in t.preset_list(patient.seat, "payment") if key in patient.loot]
        payment = next(iter(wishes + inventory.cheapest_first(t, patient)), "accept")
        refuses = t.preset(patient.seat, "healing") == "refuse"
        _cure(t, patient, "refuse" if refuses else payment, ", by standing order")


def _cure(t: DungeonMove, patient: Hero, answer: str, how: str = "") -> None:
    healer = t.state.active
    if answer == "refuse":
        t.state.turn.refused_healing.append(patient.name)
        t.log(
            "**Cure** {} refuses{}.",
            patient.name,
            how,
            topic=EventTopic.HEALING,
            subject=patient.name,
            outcome="failure",
            weight="routine",
            facts={"who": healer.name, "patient": patient.name},
        )
        return
    healed, pays = inventory.heal(patient, healer.power("cure")), answer in patient.loot
    healer.flipped.append(healer.having("cure") or "")
    reply = " pays 1 loot" if pays else " accepts" if answer else ""
    t.log(
        "**Cure** {}{}{}: {}.",
        patient.name,
        reply,
        how,
        healed,
        topic=EventTopic.HEALING,
        subject=patient.name,
        outcome="success",
        facts={
            "who": healer.name,
            "patient": patient.name,
            "fee": " pays 1 loot" if pays else "",
            "healed": healed,
        },
    )
    if pays:
        inventory.receive(t, healer, inventory.give_up(patient, answer))
        t.tell(
            patient.seat,
            "You pay {} for healing.",
            t.content.name(answer),
            topic=EventTopic.HEALING,
            subject=patient.name,
            weight="routine",
        )


class AcceptHealing(PickOne, tag="AcceptHealing"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        price = " Choose the loot that you pay, or refuse." if g.state.played_by(seat).loot else ""
        return text("{} offers to heal you {} Hp.{}", g.state.turn.hero, g.state.active.power("cure"), price)

    def choices(self, g: DungeonGame, seat: SeatId) -> list[Option]:
        hero = g.state.played_by(seat)
        cards = loot.loot_options(g, inventory.cheapest_first(g, hero))
        payments = [loot.with_lair_warning(g, hero, option, 1) for option in cards]
        return [*(payments or [Option("accept")]), Option("refuse", default=True)]

    def on_pick(self, t: DungeonMove, seat: SeatId, choice: str) -> None:
        _cure(t, t.state.played_by(seat), choice)


def targets(g: DungeonGame, card: str) -> list[str]:
    hero, effect = g.state.active, TRICKS[card].effect
    if effect == "steal":
        return [other.name for other in g.state.others_on_floor(hero) if other.loot]
    if effect == "slow":
        return [other.name for other in g.state.round_from(hero.name)[1:] if other.in_reach]
    return list(hero.flipped) if effect == "unflip" else [MYSELF]


def playable(g: DungeonGame) -> list[str]:
    return [name for name in tricks.held(g.state.active, "start") if targets(g, name)]


@action(
    "play",
    "Play a Screw This! card as your turn starts",
    Param(
        "card",
        "Which",
        lambda g, *_: [Option(n, note=TRICKS[n].text) for n in playable(g)],
        names=list(TRICKS),
    ),
    Param(
        "target",
        "On whom or what",
        lambda g, _, args: targets(g, args["card"]),
        names=[*CAST, *SCHTICKS, MYSELF],
    ),
    blocked_reason=requires(
        only_if(
            lambda g, _: not g.state.turn.played,
            "You may play only one Screw This! card as your turn starts.",
        ),
        guards.at_start,
        only_if(
            lambda g, _: playable(g),
            "You hold no card to play now. Cards for battles are armed with /orders.",
        ),
    ),
    label="Screw This!",
)
def play(t: DungeonMove, seat: SeatId, card: str, target: str) -> None:
    hero, trick = t.state.active, TRICKS[card]
    t.state.turn.played = True
    tricks.spend(t, hero, card, on=f" on {target}" if target in t.state.heroes else "")
    if trick.effect == "steal":
        inventory.steal(t, hero, t.state.heroes[target])
    elif trick.effect == "slow":
        t.state.heroes[target].slowed = True
    elif trick.effect == "unflip":
        aftermath.unflip(t, hero, target)
    else:
        t.state.turn.steps += trick.amount
