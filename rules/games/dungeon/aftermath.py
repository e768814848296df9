"""What a battle's dice do: kills, wounds, Results, and the monsters' parting shots."""

from collections.abc import Iterator

from rules.games.dungeon import belongings, ending, layout, stacks, wording
from rules.games.dungeon.clash import Clash
from rules.games.dungeon.printed import RULES
from rules.games.dungeon.stacks import Threat
from rules.games.dungeon.state import Battle, DungeonGame, DungeonTable, Hero, Room, Side
from rules.games.dungeon.tricks import battle_of
from rules.kit import Ask, Option, SeatId, Step, Text, plural, series, text

LEAVE_THEM = "leave them"


class Conclude(Step, tag="Conclude"):
    def run(self, t: DungeonTable) -> None:
        battle = battle_of(t)
        clashes = [Clash.of(t, battle, side) for side in battle.sides]
        t.state.battle, t.state.turn.stage = None, "end"
        for clash, side in zip(clashes, battle.sides, strict=True):
            if clash.card(side.schtick).flips:
                clash.hero.flipped.append(side.schtick)
        _leap(t, battle, clashes[0])
        if battle.between_heroes:
            _between_heroes(t, battle, clashes)
        elif clashes[0].top:
            _against_monsters(t, battle, clashes[0])
        for clash, side in zip(clashes, battle.sides, strict=True):
            if (wounds := clash.card(side.schtick).backfire) and not battle.distance:
                belongings.wound(t, clash.hero, wounds, "Backfire")


def _leap(t: DungeonTable, battle: Battle, clash: Clash) -> None:
    if battle.distance and any(edge.leaps for edge in clash.edges(battle.sides[0].schtick)):
        clash.hero.room = battle.room
        t.log("**Leap** {} lands in {}.", clash.hero.name, wording.place(t, battle.room))


def _between_heroes(t: DungeonTable, battle: Battle, clashes: list[Clash]) -> None:
    (lost, loser), (won, winner) = sorted(zip(battle.sides, clashes, strict=True), key=lambda p: p[0].total)
    card = winner.card(won.schtick)
    if won.total == lost.total:
        t.log("**Draw** Both have {}.", won.total)
    elif card.result != "wound":
        t.log("**Draw** {} has the higher total, but {} wounds nobody.", won.hero, won.schtick)
    else:
        t.log("**Win** {} beats {}, {} to {}.", won.hero, lost.hero, won.total, lost.total)
        if not battle.distance:
            belongings.steal(t, winner.hero, loser.hero)
        belongings.wound(t, loser.hero, card.wounds)


def _beaten(t: DungeonTable, clash: Clash, side: Side) -> list[Threat]:
    beaten = []
    for threat in clash.targets(side.schtick):
        verdict, _ = clash.verdict(side.schtick, side.role, side.total - threat.number(side.role), threat)
        beaten += [threat] * (verdict == "win")
        if threat is not clash.top:
            against, outcome = (
                wording.monster_sum(threat, side.role),
                "beats" if verdict == "win" else "misses",
            )
            t.log("**Area** {} {} {}, {}.", side.total, outcome, threat.card.name, against)
    return beaten


def _against_monsters(t: DungeonTable, battle: Battle, clash: Clash) -> None:
    side, room, hero, top = battle.sides[0], t.state.rooms[battle.room], clash.hero, clash.threats[0]
    verdict, _ = clash.verdict(side.schtick, side.role, side.total - top.number(side.role), top)
    beaten = _beaten(t, clash, side)
    places = [at for at, threat in enumerate(clash.threats) if any(threat is each for each in beaten)]
    presses = verdict == "win" and not battle.distance
    if beaten and clash.card(side.schtick).result == "move":
        t.then(OfferIllusion(room.id, places, presses))
    elif beaten:
        room.stack = [foe for at, foe in enumerate(room.stack) if at not in places]
        _kill(t, hero, room, beaten)
        if presses and room.stack:
            t.state.turn.stage = "pressing"
    if top.card.is_xykon and verdict != "win":
        t.then(XykonSpendsMinion(room.id))
    if verdict == "loss":
        _suffer(t, hero, top, battle.distance)


def _kill(t: DungeonTable, hero: Hero, room: Room, beaten: list[Threat]) -> None:
    turn = t.state.turn
    for threat in beaten:
        card = threat.card
        if card.xs:
            hero.kills.append(threat.foe.card)
            turn.kills += 1
        else:
            stacks.discard(t, threat.foe.card)
        t.state.news.kills += 1
        dropped = belongings.drop_new_loot(t, room, card.loot)
        earned = f" {hero.name} earns {plural(card.xs, 'X')} toward a schtick (now {belongings.xs(t, hero)})."
        t.log("**Kill** {}. It drops {} loot.{}", card.name, dropped, earned * bool(card.xs))
    if any(threat.card.is_xykon for threat in beaten):
        ending.begin_collapse(t, hero)
    if hero.room == room.id and not room.stack:
        turn.pickups = RULES.spoils
    if hero.power("refresh"):
        t.then(Refresh(hero.power("refresh")))


def _suffer(t: DungeonTable, hero: Hero, top: Threat, distance: int) -> None:
    if top.range < distance:
        t.log("**Unhurt** {} cannot reach that far.", top.card.name)
        return
    belongings.discard_cards(t, hero, top.has("Spellcaster"), "Spellcaster")
    belongings.discard_loot(t, hero, top.has("Thief"), "Thief")
    belongings.discard_loot(t, hero, top.supporters * top.has("Greed"), "Greed")
    if top.has("Paralyze"):
        hero.misses, t.state.turn.stage = "paralysed", "over"
        t.log("**Paralyze** {} stops here, and misses the next turn.", hero.name)
    deadly = top.supporters * top.has("Deadly")
    belongings.wound(t, hero, 1 + deadly, "Deadly" if deadly else "Wound")


class XykonSpendsMinion(Step, tag="XykonSpendsMinion"):
    room: str

    def run(self, t: DungeonTable) -> None:
        stack = t.state.rooms[self.room].stack
        if len(stack) > 1:
            key = stack.pop().card
            stacks.discard(t, key)
            t.log("**{}** survives, and loses {}.", t.content.name(stack[0].card), t.content.name(key))


class OfferIllusion(Step, tag="OfferIllusion"):
    room: str
    places: list[int]
    presses: bool

    def run(self, t: DungeonTable) -> None:
        if layout.adjacent(t.state, self.room):
            t.ask(t.state.active.seat, SendMonsters(self.room, self.places, self.presses))
        else:
            t.log("**Illusion** There is no explored room to send them to.")


class SendMonsters(Ask, tag="SendMonsters"):
    room: str
    places: list[int]
    presses: bool

    def _names(self, g: DungeonGame) -> Text:
        stack = g.state.rooms[self.room].stack
        return series(g.content.name(foe.card) for at, foe in enumerate(stack) if at in self.places)

    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Where do you send {}?", self._names(g))

    def options(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        for key in layout.adjacent(g.state, self.room):
            there = [hero.name for hero in g.state.heroes.values() if hero.room == key]
            yield Option(key, wording.place(g, key), ", ".join(there))
        yield Option(LEAVE_THEM)

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [answer] = answers.values()
        if answer == LEAVE_THEM:
            t.log("**Illusion** The monsters stay where they are.")
            return
        room, there = t.state.rooms[self.room], t.state.rooms[answer]
        t.log("**Illusion** sends {} to {}.", self._names(t), wording.place(t, answer))
        there.stack[:0] = [foe for at, foe in enumerate(room.stack) if at in self.places]
        room.stack = [foe for at, foe in enumerate(room.stack) if at not in self.places]
        stacks.tidy(t, there)
        if self.presses and room.stack:
            t.state.turn.stage = "pressing"


def unflip(t: DungeonTable, hero: Hero, name: str) -> None:
    hero.flipped.remove(name)
    t.log("**Unflip** {} has {} again.", hero.name, name)


class Refresh(Step, tag="Refresh"):
    count: int

    def run(self, t: DungeonTable) -> None:
        hero = t.state.active
        if len(hero.flipped) > self.count:
            t.ask(hero.seat, ChooseUnflip())
            t.then(*[Refresh(self.count - 1)] * (self.count > 1))
            return
        for name in list(hero.flipped):
            unflip(t, hero, name)


class ChooseUnflip(Ask, tag="ChooseUnflip"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Your kill unflips a schtick. Which?")

    def options(self, g: DungeonGame, seat: SeatId) -> list[str]:
        return list(g.state.active.flipped) or ["nothing"]

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [name] = answers.values()
        if name in t.state.active.flipped:
            unflip(t, t.state.active, name)
