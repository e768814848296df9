"""Starting a battle: in your room, at range, or against another hero."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.games.dungeon import aid, battle, layout, muster, tricks, wording
from rules.games.dungeon.actions import timing, travel
from rules.games.dungeon.clash import Clash
from rules.games.dungeon.printed import CAST, REROLL, SCHTICKS, TRICKS
from rules.games.dungeon.state import UNARMED, Battle, DungeonGame, DungeonTable, Hero, Role, Side
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, action, series


@dataclass
class Matchup:
    """A battle that the active hero is thinking of."""

    clash: Clash
    room: str
    roles: tuple[Role, ...] = ("attack",)
    rival: Hero | None = None

    def choices(self) -> list[str]:
        return list(dict.fromkeys(name for role in self.roles for name in self.clash.usable(role)))

    def option(self, name: str = "") -> Option:
        name, role = self.clash.best(self.roles, name)
        rival = Clash(self.clash.g, self.rival, None, self.clash.distance) if self.rival else None
        return battle.schtick_option(self.clash, name, role, rival)

    def summary(self) -> str:
        best = self.option()
        return f"{best.value}, {best.detail}"

    def offers(self) -> Iterator[Option]:
        if not self.clash.duels:
            yield from aid.offers(self.clash.g, self.clash.hero, self.rival.name if self.rival else "")

    def no_help_from(self, helper: str) -> Refusal:
        if self.clash.duels:
            return Refusal("This monster has Duel, so nobody may help.")
        return Refusal(
            f"{helper} cannot help like that now. A helper must be on your floor and able, and is paid in "
            "your loot that bears their face. /turn lists the offers that you can make."
        )


def in_room(g: DungeonGame, args: Args) -> Matchup:
    turn, hero = g.state.turn, g.state.active
    roles: tuple[Role, ...] = ("attack", "defend") if turn.stage == "pressing" else (turn.role,)
    return Matchup(Clash(g, hero, hero.room), hero.room, (args["role"],) if "role" in args else roles)


def _range_to(g: DungeonGame, room: str) -> int | None:
    """None where no attack can be made."""
    own = g.state.active.room
    away = layout.distance(g.state, own, room)
    blocked = away and (layout.feature(g, own, "no ranged") or layout.feature(g, room, "no ranged"))
    return None if blocked else away


def at_range(g: DungeonGame, args: Args) -> Matchup:
    return Matchup(Clash(g, g.state.active, args["room"], _range_to(g, args["room"]) or 0), args["room"])


def against_hero(g: DungeonGame, args: Args) -> Matchup:
    rival = g.state.heroes[args["hero"]]
    return Matchup(Clash(g, g.state.active, None, _range_to(g, rival.room) or 0), rival.room, rival=rival)


@dataclass(frozen=True)
class _Choices:
    """The optional parameters that every battle has, for one way of finding the foe."""

    matchup: Callable[[DungeonGame, Args], Matchup]

    def schticks(self, g: DungeonGame, seat: SeatId, args: Args) -> Iterator[Option]:
        found = self.matchup(g, args)
        best = found.clash.best(found.roles)[0]
        for name in found.choices():
            option = found.option(name)
            option.default, option.aliases = name == best, ("none",) * (name == UNARMED)
            yield option

    def explain_schtick(self, g: DungeonGame, seat: SeatId, args: Args, typed: str) -> None:
        if typed in g.state.active.schticks:
            found = self.matchup(g, args)
            reasons = [found.clash.why_not(typed, role) for role in found.roles]
            if all(reasons):
                raise Refusal(
                    f"You cannot use {typed}: {reasons[0]}. Choose from {series(found.choices(), 'or')}."
                )

    def read_help(self, g: DungeonGame, seat: SeatId, args: Args, typed: str) -> str | None:
        """A big pack makes too many offers to list by name, so a full one is checked as the battle begins."""
        key, helper = aid.read_offer(typed)
        if key in g.content.loot and helper in CAST:
            return typed
        if typed in CAST and not any(typed in offer.aliases for offer in self.matchup(g, args).offers()):
            raise self.matchup(g, args).no_help_from(typed)
        return None

    def cards(self, g: DungeonGame, seat: SeatId, args: Args) -> Iterator[Option]:
        effects = ("hero", "reroll", "cancel" if self.matchup(g, args).rival else "swap")
        for name in tricks.held(g.state.active, "before", "after"):
            if TRICKS[name].effect in effects:
                yield Option(name, note="If you lose: " * (name == REROLL) + TRICKS[name].text)

    def params(self) -> tuple[Param, ...]:
        return (
            Param(
                "schtick",
                "Which schtick; the best if left out",
                self.schticks,
                required=False,
                names=[*SCHTICKS, UNARMED],
                parse=self.explain_schtick,
            ),
            Param(
                "help",
                "Loot to pay for help: +2 for each of the helper's faces",
                lambda g, _, args: self.matchup(g, args).offers(),
                kind=Kind.MANY,
                required=False,
                names=list(CAST),
                parse=self.read_help,
            ),
            Param(
                "card", "A Screw This! card for this battle", self.cards, required=False, names=list(TRICKS)
            ),
        )


def _begin(t: DungeonTable, found: Matchup, schtick: str, offers: Sequence[str], card: str) -> None:
    hero, possible = t.state.active, [aid.read_offer(offer.value) for offer in found.offers()]
    for key, helper in map(aid.read_offer, offers):
        if (key, helper) not in possible:
            raise found.no_help_from(helper)
    if not schtick and found.clash.top:
        # With no schtick named, the best is the best of those that Outsmart leaves.
        muster.outsmart(t, found.clash)
    name, role = found.clash.best(found.roles, schtick)
    sides = [Side(hero.name, role, name, card, aid.gather(t, hero, list(offers)))]
    sides += [Side(found.rival.name, "defend")] if found.rival else []
    battle.begin(t, Battle(found.room, found.clash.distance, sides))


def no_fight(g: DungeonGame, seat: SeatId) -> str | None:
    if not timing.monsters_here(g):
        return "There is no monster in your room."
    return (
        None
        if g.state.turn.stage in ("start", "owed", "pressing")
        else "Your fighting is over for this turn."
    )


def _roles(g: DungeonGame, seat: SeatId, _: Args) -> list[Option]:
    if g.state.turn.stage != "pressing":
        return []
    return [Option(role, note=in_room(g, {"role": role}).summary) for role in ("attack", "defend")]


@action(
    "fight",
    "Battle the top monster in your room",
    Param("role", "After a kill: attack or defend", _roles, required=False, names=("attack", "defend")),
    *_Choices(in_room).params(),
    blocked_reason=no_fight,
    aliases=("defend", "battle"),
)
def fight(
    t: DungeonTable,
    seat: SeatId,
    role: str = "",
    schtick: str = "",
    help: Sequence[str] = (),  # noqa: A002
    card: str = "",
) -> None:
    _begin(t, in_room(t, {"role": role} if role else {}), schtick, help, card)


def ranged_targets(g: DungeonGame) -> Iterator[Matchup]:
    for room in layout.rooms_on(g.state, g.state.floor_of(g.state.active)):
        if room.stack and _range_to(g, room.id) and (found := at_range(g, {"room": room.id})).choices():
            yield found


def _target_rooms(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for found in ranged_targets(g):
        top = found.clash.threats[0].card.name
        yield Option(
            found.room, f"{found.room}: {top}", found.summary, aliases=(top, wording.place(g, found.room))
        )


def no_shoot(g: DungeonGame, seat: SeatId) -> str | None:
    if reason := timing.only_at_start(g) or timing.in_a_quiet_room(g):
        return reason
    return (
        None
        if any(ranged_targets(g))
        else "No schtick of yours can attack a monster on this floor from here."
    )


@action(
    "shoot",
    "Without moving, attack the top monster of another room on your floor",
    Param("room", "Which room", _target_rooms, names=travel.room_names),
    *_Choices(at_range).params(),
    blocked_reason=no_shoot,
)
def shoot(
    t: DungeonTable,
    seat: SeatId,
    room: str,
    schtick: str = "",
    help: Sequence[str] = (),  # noqa: A002
    card: str = "",
) -> None:
    _begin(t, at_range(t, {"room": room}), schtick, help, card)


def _rivals(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    for rival in g.state.others_on_floor(g.state.active):
        away = _range_to(g, rival.room)
        if away == 0 or (away and g.state.turn.stage == "start"):
            found = against_hero(g, {"hero": rival.name})
            if found.choices():
                yield Option(rival.name, note=found.summary)


def _no_attack(g: DungeonGame, seat: SeatId) -> str | None:
    if timing.monsters_here(g):
        return "There are monsters in your room. Choose fight to battle them."
    if g.state.turn.stage not in ("start", "met"):
        return "Your fighting is over for this turn."
    return timing.in_a_quiet_room(g) or (
        None if any(_rivals(g, seat, {})) else "No hero is within your reach."
    )


@action(
    "attack",
    "Battle another hero. Wounding one in your room also steals a loot",
    Param("hero", "Whom", _rivals, names=list(CAST)),
    *_Choices(against_hero).params(),
    blocked_reason=_no_attack,
    label="Attack a hero",
)
def attack(
    t: DungeonTable,
    seat: SeatId,
    hero: str,
    schtick: str = "",
    help: Sequence[str] = (),  # noqa: A002
    card: str = "",
) -> None:
    _begin(t, against_hero(t, {"hero": hero}), schtick, help, card)
