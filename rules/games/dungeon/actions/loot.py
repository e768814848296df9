"""Taking, equipping and using loot."""

from collections.abc import Iterable, Iterator

from rules.games.dungeon import belongings, traps, wording
from rules.games.dungeon.actions import timing, travel
from rules.games.dungeon.cards import ONE_USE, TRAP_EFFECTS
from rules.games.dungeon.printed import RULES
from rules.games.dungeon.state import DungeonGame, DungeonTable
from rules.kit import Args, Ask, Kind, Option, Param, SeatId, Step, Text, action, text


def loot_options(g: DungeonGame, keys: Iterable[str]) -> Iterator[Option]:
    for key in dict.fromkeys(keys):
        yield Option(key, g.content.name(key), wording.loot_rules(g.content.loot[key]))


def loot_names(g: DungeonGame) -> list[str]:
    return list(g.content.loot)


def _pile(g: DungeonGame) -> list[str]:
    return g.state.rooms[g.state.active.room].pile


def no_take(g: DungeonGame, seat: SeatId) -> str | None:
    if reason := timing.at_start_or_end(g) or timing.in_a_quiet_room(g):
        return reason
    if not _pile(g):
        return "There is no loot in your room."
    return None if g.state.turn.pickups else "You have taken all the loot that you may this turn."


def _allowed(g: DungeonGame) -> int:
    return min(g.state.turn.pickups, len(_pile(g)))


@action(
    "take",
    "Pick up loot from your room: 1 a turn, or 2 after killing its last monster",
    Param(
        "count", "Take fewer than you may", kind=Kind.NUMBER, required=False, in_panel=False, low=1, high=2
    ),
    blocked_reason=no_take,
    note=lambda g, _: f"{_allowed(g)} of the {len(_pile(g))} face-down cards here; a trap may be among them",
    label="Take loot",
    aliases=("loot", "pickup"),
)
def take(t: DungeonTable, seat: SeatId, count: int = RULES.spoils) -> None:
    timing.stop_fighting(t)
    count, t.state.turn.pickups = min(count, _allowed(t)), 0
    t.log("**Loot** Takes {} from the pile of {}.", count, len(_pile(t)))
    for _ in range(count):
        if not t.state.active.fleeing:
            traps.pick_up(t, t.state.active, _pile(t).pop())


def no_greed(g: DungeonGame, seat: SeatId) -> str | None:
    name = g.state.active.having("greed")
    if not name:
        return "That is Haley's schtick."
    return no_take(g, seat) if g.state.active.ready(name) else f"{name} is flipped or barred."


@action(
    "greed",
    "Haley: flip Greed is Good to see the pile and choose your loot",
    blocked_reason=no_greed,
    label="Greed is Good",
)
def greed(t: DungeonTable, seat: SeatId) -> None:
    timing.stop_fighting(t)
    hero = t.state.active
    hero.flipped.append(hero.having("greed") or "")
    t.reveal("pile")
    t.log("**{}** {} looks through the pile of {}.", hero.flipped[-1], hero.name, len(_pile(t)))
    t.then(Rummage())


class Rummage(Step, tag="Rummage"):
    def run(self, t: DungeonTable) -> None:
        t.state.turn.peeking = not t.state.active.fleeing and _allowed(t) > 0
        if t.state.turn.peeking:
            t.ask(t.state.active.seat, ChooseLoot())
        else:
            t.state.turn.pickups = 0


class ChooseLoot(Ask, tag="ChooseLoot"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Which do you take? You may take {} more.", _allowed(g))

    def options(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        pile = _pile(g)[::-1]
        yield from loot_options(g, (key for key in pile if key in g.content.loot))
        yield Option("nothing")
        for key in dict.fromkeys(pile):
            if trap := g.content.traps.get(key):
                yield Option(key, trap.name, f"A trap: {TRAP_EFFECTS[trap.effect].format(trap.amount)}")

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [key], pile = answers.values(), _pile(t)
        if key in pile:
            del pile[len(pile) - 1 - pile[::-1].index(key)]
            t.state.turn.pickups -= 1
            t.log("**Loot** Takes 1.")
            traps.pick_up(t, t.state.active, key)
        else:
            t.state.turn.pickups = 0
        t.then(Rummage())


def wearable(g: DungeonGame) -> list[str]:
    hero = g.state.active
    return [key for key in hero.stash if g.content.loot[key].faces_for(hero.name)]


def _no_equip(g: DungeonGame, seat: SeatId) -> str | None:
    if len(g.state.active.equipped) >= RULES.most_equipped:
        return f"You have {RULES.most_equipped} equipped, which is the most. Unequip one first."
    return timing.at_start_or_end(g) or (None if wearable(g) else "None of your hidden loot bears your face.")


@action(
    "equip",
    "Show loot that bears your face, so that its bonus works",
    Param("loot", "Which", lambda g, *_: loot_options(g, wearable(g)), names=loot_names),
    blocked_reason=_no_equip,
)
def equip(t: DungeonTable, seat: SeatId, loot: str) -> None:
    timing.stop_fighting(t)
    t.state.active.stash.remove(loot)
    t.state.active.equipped.append(loot)
    t.log("**Equip** {} ({}).", t.content.name(loot), wording.loot_rules(t.content.loot[loot]))


@action(
    "unequip",
    "Put equipped loot back in your hidden stash",
    Param("loot", "Which", lambda g, *_: loot_options(g, g.state.active.equipped), names=loot_names),
    blocked_reason=lambda g, _: (
        timing.at_start_or_end(g) if g.state.active.equipped else "You have nothing equipped."
    ),
)
def unequip(t: DungeonTable, seat: SeatId, loot: str) -> None:
    timing.stop_fighting(t)
    t.state.active.equipped.remove(loot)
    t.state.active.stash.append(loot)
    t.log("**Unequip** {}.", t.content.name(loot))


def usable(g: DungeonGame) -> list[str]:
    hero = g.state.active
    helps = {
        "heal": hero.hp < RULES.hp,
        "unflip": hero.flipped,
        "find stairs": not travel.no_stairs_to_find(g),
    }
    return [key for key in hero.loot if (effect := g.content.loot[key].effect) in ONE_USE and helps[effect]]


def _usable_options(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    return loot_options(g, usable(g))


@action(
    "use",
    "As your turn starts, discard loot to heal, unflip or find the stairs",
    Param("loot", "Which", _usable_options, names=loot_names),
    blocked_reason=lambda g, _: (
        timing.only_at_start(g) or (None if usable(g) else "None of your loot has a use now.")
    ),
    label="Use loot",
)
def use(t: DungeonTable, seat: SeatId, loot: str) -> None:
    hero, card = t.state.active, t.content.loot[loot]
    t.state.loot_deck.discards.append(belongings.give_up(hero, loot))
    if card.effect == "heal":
        outcome = belongings.heal(hero, card.amount)
    elif card.effect == "unflip":
        outcome, hero.flipped = f"{', '.join(hero.flipped)} unflipped", []
    else:
        outcome, t.state.rooms[hero.room].stairs = f"stairs in {hero.room}", True
    t.log("**Use** {}: {}.", card.name, outcome)
