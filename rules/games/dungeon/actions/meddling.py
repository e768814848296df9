"""What a hero does to others outside battle: Durkon's cure, and the Screw This! cards for a turn's start."""

from collections.abc import Iterator

from rules.games.dungeon import aftermath, belongings, settings, tricks
from rules.games.dungeon.actions import loot, timing
from rules.games.dungeon.printed import CAST, RULES, SCHTICKS, TRICKS
from rules.games.dungeon.state import DungeonGame, DungeonTable, Hero
from rules.kit import Args, Ask, Option, Param, SeatId, Text, action, text

MYSELF = "myself"


def patients(g: DungeonGame) -> list[Hero]:
    hero = g.state.active
    nearby = (hero, *g.state.others_on_floor(hero))
    return [each for each in nearby if each.hp < RULES.hp and each.name not in g.state.turn.refused_healing]


def no_heal(g: DungeonGame, seat: SeatId) -> str | None:
    name = g.state.active.having("cure")
    if not name:
        return "That is Durkon's schtick."
    if not g.state.active.ready(name):
        return f"{name} is flipped or barred."
    return timing.at_start_or_end(g) or (
        None if patients(g) else "Nobody on your floor is wounded and willing."
    )


def _patient_options(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for hero in patients(g):
        pays = " · pays you 1 loot" * bool(hero.loot and hero.seat != seat)
        yield Option(
            hero.name, note=f"Hp {hero.hp}/{RULES.hp}{pays}", aliases=("me", MYSELF) * (hero.seat == seat)
        )


@action(
    "heal",
    "Durkon: flip Cure Assorted Wounds to heal a hero on your floor",
    Param("hero", "Whom", _patient_options, names=list(CAST)),
    blocked_reason=no_heal,
    aliases=("cure",),
)
def heal(t: DungeonTable, seat: SeatId, hero: str) -> None:
    timing.stop_fighting(t)
    patient = t.state.heroes[hero]
    if patient.seat == seat:
        _cure(t, patient, "")
    elif settings.prompted(t, patient, "healing"):
        t.log("**Cure** {} offers to heal {}.", t.state.turn.hero, hero)
        t.ask(patient.seat, AcceptHealing())
    else:
        t.reveal("healing")
        wishes = [key for key in t.preset_list(patient.seat, "payment") if key in patient.loot]
        payment = next(iter(wishes + belongings.cheapest_first(t, patient)), "accept")
        refuses = t.preset(patient.seat, "healing") == "refuse"
        _cure(t, patient, "refuse" if refuses else payment, ", by standing order")


def _cure(t: DungeonTable, patient: Hero, answer: str, how: str = "") -> None:
    healer = t.state.active
    if answer == "refuse":
        t.state.turn.refused_healing.append(patient.name)
        t.log("**Cure** {} refuses{}.", patient.name, how)
        return
    healed, pays = belongings.heal(patient, healer.power("cure")), answer in patient.loot
    healer.flipped.append(healer.having("cure") or "")
    t.log(
        "**Cure** {}{}{}: {}.",
        patient.name,
        " pays 1 loot" if pays else " accepts" * bool(answer),
        how,
        healed,
    )
    if pays:
        belongings.receive(t, healer, belongings.give_up(patient, answer))
        t.tell(patient.seat, "You pay {} for healing.", t.content.name(answer))


class AcceptHealing(Ask, tag="AcceptHealing"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        price = " Choose the loot that you pay, or refuse." if g.state.played_by(seat).loot else ""
        return text("{} offers to heal you {} Hp.{}", g.state.turn.hero, g.state.active.power("cure"), price)

    def options(self, g: DungeonGame, seat: SeatId) -> list[Option]:
        payments = list(loot.loot_options(g, belongings.cheapest_first(g, g.state.played_by(seat))))
        return [*(payments or [Option("accept")]), Option("refuse", default=True)]

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [(seat, answer)] = answers.items()
        _cure(t, t.state.played_by(seat), answer)


def targets(g: DungeonGame, card: str) -> list[str]:
    hero, effect = g.state.active, TRICKS[card].effect
    if effect == "steal":
        return [other.name for other in g.state.others_on_floor(hero) if other.loot]
    if effect == "slow":
        return [other.name for other in g.state.round_from(hero.name)[1:] if other.in_reach]
    return list(hero.flipped) if effect == "unflip" else [MYSELF]


def playable(g: DungeonGame) -> list[str]:
    return [name for name in tricks.held(g.state.active, "start") if targets(g, name)]


def no_play(g: DungeonGame, seat: SeatId) -> str | None:
    if g.state.turn.played:
        return "You may play only one Screw This! card as your turn starts."
    return timing.only_at_start(g) or (
        None if playable(g) else "You hold no card to play now. Cards for battles are armed with /orders."
    )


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
    blocked_reason=no_play,
    label="Screw This!",
)
def play(t: DungeonTable, seat: SeatId, card: str, target: str) -> None:
    hero, trick = t.state.active, TRICKS[card]
    t.state.turn.played = True
    tricks.spend(t, hero, card, f" on {target}" * (target in t.state.heroes))
    if trick.effect == "steal":
        belongings.steal(t, hero, t.state.heroes[target])
    elif trick.effect == "slow":
        t.state.heroes[target].slowed = True
    elif trick.effect == "unflip":
        aftermath.unflip(t, hero, target)
    else:
        t.state.turn.steps += trick.amount
