"""What a battle's dice do: kills, wounds, Results, and the monsters' parting shots."""

from collections.abc import Iterator

from rules.games.dungeon.content import looks, pack
from rules.games.dungeon.content.printed import DIE, RULES
from rules.games.dungeon.keys import EventTopic, RollKey
from rules.games.dungeon.rules import ending, inventory, layout, stacks, wording
from rules.games.dungeon.rules.battle.matchup import Matchup
from rules.games.dungeon.rules.battle.tricks import battle_of
from rules.games.dungeon.rules.stacks import Threat
from rules.games.dungeon.state import Battle, DungeonGame, DungeonMove, Hero, Room, Side
from rules.kit import Option, Piece, SeatId, Step, Text, join, plural, series, text
from rules.kit.questions import PickOne

LEAVE_THEM = "leave them"


class Conclude(Step, tag="Conclude"):
    def run(self, t: DungeonMove) -> None:
        battle = battle_of(t)
        matchups = [Matchup.of(t, battle, side) for side in battle.sides]
        t.state.battle, t.state.turn.stage = None, "end"
        for matchup, side in zip(matchups, battle.sides, strict=True):
            if matchup.card(side.schtick).flips:
                matchup.hero.flipped.append(side.schtick)
        _leap(t, battle, matchups[0])
        if battle.between_heroes:
            _between_heroes(t, battle, matchups)
        elif matchups[0].top:
            _against_monsters(t, battle, matchups[0])
        for matchup, side in zip(matchups, battle.sides, strict=True):
            if (wounds := matchup.card(side.schtick).backfire) and not battle.distance:
                inventory.wound(t, matchup.hero, wounds, "Backfire")


def _leap(t: DungeonMove, battle: Battle, matchup: Matchup) -> None:
    if battle.distance and any(edge.leaps for edge in matchup.edges(battle.sides[0].schtick)):
        t.state.walk(matchup.hero, battle.room)
        t.log(
            "**Leap** {} lands in {}.",
            matchup.hero.name,
            wording.place(t, battle.room),
            topic=EventTopic.MOVE,
            subject=matchup.hero.name,
            weight="routine",
            beat="leap",
            facts=wording.whereabouts(t, matchup.hero),
        )


def _between_heroes(t: DungeonMove, battle: Battle, matchups: list[Matchup]) -> None:
    (lost, loser), (won, winner) = sorted(zip(battle.sides, matchups, strict=True), key=lambda p: p[0].total)
    card, rivals = winner.card(won.schtick), {"who": won.hero, "rival": lost.hero}
    if won.total == lost.total:
        t.log(
            "**Draw** Both have {}.",
            won.total,
            topic=EventTopic.HERO_FIGHT,
            subject=won.hero,
            outcome="mixed",
            facts={**rivals, "why": f"both have {won.total}"},
        )
    elif card.result != "wound":
        t.log(
            "**Draw** {} has the higher total, but {} wounds nobody.",
            won.hero,
            won.schtick,
            topic=EventTopic.HERO_FIGHT,
            subject=won.hero,
            outcome="mixed",
            facts={**rivals, "why": f"{won.hero} is ahead, but {won.schtick} wounds nobody"},
        )
    else:
        t.log(
            "**Win** {} beats {}, {} to {}.",
            won.hero,
            lost.hero,
            won.total,
            lost.total,
            topic=EventTopic.HERO_FIGHT,
            subject=won.hero,
            outcome="success",
            facts={**rivals, "total": won.total, "number": lost.total},
        )
        if not battle.distance:
            inventory.steal(t, winner.hero, loser.hero)
        inventory.wound(t, loser.hero, card.wounds)


def _total_against(t: DungeonMove, matchup: Matchup, side: Side, threat: Threat) -> tuple[int, list[Text]]:
    """A monster under the top one keeps its own Duel and Multiattack. Also gives what they did."""
    total, working = side.total, []
    if side.role == "defend" and (more := threat.card.dice - matchup.dice(side.role)) > 0:
        roll = t.roll(RollKey.DEFEND, "Multiattack", more, DIE, by=matchup.hero.seat, subject=side.hero)
        total = min(total, min(roll.faces) + matchup.all_modifiers(side).total)
        working.append(text("Multiattack adds {} and keeps the lowest", roll))
    if side.helped and threat.has("Duel"):
        total -= side.helped
        working.append(text("Duel ignores {} help", side.helped))
    return total, working


def _beaten(t: DungeonMove, matchup: Matchup, side: Side) -> list[Threat]:
    beaten = []
    for threat in matchup.targets(side.schtick):
        total, working = _total_against(t, matchup, side, threat)
        verdict, _ = matchup.verdict(side.schtick, side.role, total - threat.number(side.role), threat)
        if verdict == "win":
            beaten.append(threat)
        if threat is not matchup.top:
            against = wording.monster_sum(threat, side.role)
            verb = "beats" if verdict == "win" else "misses"
            facts: dict[str, Piece] = {"total": total, "verb": verb, **looks.foe_facts(threat.card.name)}
            if working:
                facts["why"] = join(working)
            t.log(
                "**Area** {} {} {}, {}{}.",
                total,
                verb,
                threat.card.name,
                against,
                text(": {}", join(working)) if working else "",
                topic=EventTopic.FIGHT,
                subject=side.hero,
                outcome="success" if verdict == "win" else "failure",
                weight="routine",
                beat="protected" if working else "area",
                facts=facts,
            )
    return beaten


def _against_monsters(t: DungeonMove, battle: Battle, matchup: Matchup) -> None:
    side, room, hero, top = battle.sides[0], t.state.rooms[battle.room], matchup.hero, matchup.threats[0]
    verdict, _ = matchup.verdict(side.schtick, side.role, side.total - top.number(side.role), top)
    beaten = _beaten(t, matchup, side)
    places = [at for at, threat in enumerate(matchup.threats) if any(threat is each for each in beaten)]
    presses = verdict == "win" and not battle.distance
    if beaten and matchup.card(side.schtick).result == "move":
        t.then(OfferIllusion(room.id, places, presses))
    elif beaten:
        room.stack = [foe for at, foe in enumerate(room.stack) if at not in places]
        _kill(t, hero, room, beaten)
        if presses and room.stack:
            t.state.turn.stage = "pressing"
    if top.card.is_xykon and verdict != "win":
        t.then(XykonSpendsMinion(room.id))
    if verdict == "loss":
        _lose_to(t, hero, top, battle.distance)


def _kill(t: DungeonMove, hero: Hero, room: Room, beaten: list[Threat]) -> None:
    turn = t.state.turn
    for threat in beaten:
        card = threat.card
        if card.xs:
            hero.kills.append(threat.foe.card)
            turn.kills += 1
        else:
            stacks.discard(t, threat.foe.card)
        t.state.news.kills += 1
        dropped = inventory.drop_new_loot(t, room, card.loot)
        marks = plural(card.xs, "kill mark")
        earned = f" {hero.name} earns {marks} toward a schtick (now {inventory.xs(t, hero)})."
        t.log(
            "**Kill** {}. It drops {} loot.{}",
            card.name,
            dropped,
            earned if card.xs else "",
            topic=EventTopic.KILL,
            subject=pack.starter_id(threat.foe.card),
            outcome="failure",
            weight="routine" if card.is_xykon else "normal",
            beat="xykon" if card.is_xykon else "streak" if card.xs and turn.kills > 1 else "",
            facts={"who": hero.name, **looks.foe_facts(card.name), "loot": dropped, "count": turn.kills},
        )
    if any(threat.card.is_xykon for threat in beaten):
        ending.begin_collapse(t, hero)
    if hero.room == room.id and not room.stack:
        turn.pickups = RULES.spoils
    if hero.power("refresh"):
        t.then(Refresh(hero.power("refresh")))


def _lose_to(t: DungeonMove, hero: Hero, top: Threat, distance: int) -> None:
    if top.range < distance:
        t.log(
            "**Unhurt** {} cannot reach that far.",
            top.card.name,
            topic=EventTopic.WOUND,
            subject=hero.name,
            outcome="success",
            weight="routine",
            facts={"who": hero.name, **looks.foe_facts(top.card.name)},
        )
        return
    if top.has("Spellcaster"):
        inventory.discard_cards(t, hero, 1, "Spellcaster")
    if top.has("Thief"):
        inventory.discard_loot(t, hero, 1, "Thief")
    if top.has("Greed"):
        inventory.discard_loot(t, hero, top.supporters, "Greed")
    if top.has("Paralyze"):
        hero.misses, t.state.turn.stage = "paralysed", "over"
        t.log(
            "**Paralyze** {} stops here, and misses the next turn.",
            hero.name,
            topic=EventTopic.MISSED_TURN,
            subject=hero.name,
            outcome="failure",
            beat="paralysed",
            facts={"who": hero.name},
        )
    deadly = top.supporters if top.has("Deadly") else 0
    inventory.wound(t, hero, 1 + deadly, "Deadly" if deadly else "Wound", foe=top.card.name)


class XykonSpendsMinion(Step, tag="XykonSpendsMinion"):
    room: str

    def run(self, t: DungeonMove) -> None:
        stack = t.state.rooms[self.room].stack
        if len(stack) > 1:
            key = stack.pop().card
            stacks.discard(t, key)
            t.log(
                "**{}** survives, and loses {}.",
                t.content.name(stack[0].card),
                t.content.name(key),
                topic=EventTopic.KILL,
                subject=pack.starter_id(key),
                outcome="failure",
                beat="minion",
                facts={"boss": t.content.name(stack[0].card), **looks.foe_facts(t.content.name(key))},
            )


class OfferIllusion(Step, tag="OfferIllusion"):
    room: str
    places: list[int]
    presses: bool

    def run(self, t: DungeonMove) -> None:
        if layout.adjacent(t.state, self.room):
            t.ask(t.state.active.seat, SendMonsters(self.room, self.places, self.presses))
        else:
            t.log(
                "**Illusion** There is no explored room to send them to.",
                topic=EventTopic.MONSTER_MOVE,
                weight="routine",
                beat="stay",
                facts={"who": t.state.turn.hero, "why": "there is no room to send them to"},
            )


class SendMonsters(PickOne, tag="SendMonsters"):
    room: str
    places: list[int]
    presses: bool

    def _names(self, g: DungeonGame) -> Text:
        stack = g.state.rooms[self.room].stack
        return series(g.content.name(foe.card) for at, foe in enumerate(stack) if at in self.places)

    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Where do you send {}?", self._names(g))

    def choices(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        for key in layout.adjacent(g.state, self.room):
            there = [hero.name for hero in g.state.heroes.values() if hero.room == key]
            yield Option(key, wording.place(g, key), ", ".join(there))
        yield Option(LEAVE_THEM)

    def on_pick(self, t: DungeonMove, seat: SeatId, choice: str) -> None:
        if choice == LEAVE_THEM:
            t.log(
                "**Illusion** The monsters stay where they are.",
                topic=EventTopic.MONSTER_MOVE,
                weight="routine",
                beat="stay",
                facts={"who": t.state.turn.hero, "why": f"{t.state.turn.hero} lets them"},
            )
            return
        room, there = t.state.rooms[self.room], t.state.rooms[choice]
        t.log(
            "**Illusion** sends {} to {}.",
            self._names(t),
            wording.place(t, choice),
            topic=EventTopic.MONSTER_MOVE,
            beat="sent",
            facts={"who": t.state.turn.hero, "foes": self._names(t), "place": wording.place(t, choice)},
        )
        there.stack[:0] = [foe for at, foe in enumerate(room.stack) if at in self.places]
        room.stack = [foe for at, foe in enumerate(room.stack) if at not in self.places]
        stacks.sort_stack(t, there)
        if self.presses and room.stack:
            t.state.turn.stage = "pressing"


def unflip(t: DungeonMove, hero: Hero, name: str) -> None:
    hero.flipped.remove(name)
    t.log(
        "**Unflip** {} has {} again.",
        hero.name,
        name,
        topic=EventTopic.UNFLIP,
        subject=hero.name,
        outcome="success",
        weight="routine",
        facts={"schtick": name},
    )


class Refresh(Step, tag="Refresh"):
    count: int

    def run(self, t: DungeonMove) -> None:
        hero = t.state.active
        if len(hero.flipped) > self.count:
            t.ask(hero.seat, ChooseUnflip())
            if self.count > 1:
                t.then(Refresh(self.count - 1))
            return
        for name in list(hero.flipped):
            unflip(t, hero, name)


class ChooseUnflip(PickOne, tag="ChooseUnflip"):
    if_none = "nothing"

    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Your kill brings a used schtick back. Which?")

    def choices(self, g: DungeonGame, seat: SeatId) -> list[str]:
        return g.state.active.flipped

    def on_pick(self, t: DungeonMove, seat: SeatId, choice: str) -> None:
        unflip(t, t.state.active, choice)
