"""A battle from the choice of schtick to the last roll: help, the Screw This! window, the dice."""

from collections.abc import Iterator

from rules.games.dungeon import aftermath, aid, muster, settings, tricks, wording
from rules.games.dungeon.clash import Clash, Verdict, duel_odds
from rules.games.dungeon.printed import DIE, HERO_BOOST, REROLL
from rules.games.dungeon.state import UNARMED, Battle, DungeonGame, DungeonTable, Role, Side
from rules.games.dungeon.tricks import NO_CARD, battle_of
from rules.kit import Ask, Option, SeatId, Step, Text, signed, text

NO_HELP = "no help"


def begin(t: DungeonTable, battle: Battle) -> None:
    t.state.battle = battle
    first, *second = (side.hero for side in battle.sides)
    if second:
        defender = t.state.heroes[second[0]]
        away = f" from {battle.distance} away" if battle.distance else ""
        t.log("**Challenge** {} attacks {}{}.", first, defender.name, away)
        t.then(aid.SeekHelp(first), AwaitDefence(), aid.SeekHelp(defender.name), tricks.OpenWindow())
    else:
        t.then(CheckSchtick(), aid.SeekHelp(first), tricks.OpenWindow(), CheckSchtick())
    t.then(RollDice(), *(SecondChance(side.hero) for side in battle.sides), aftermath.Conclude())


def schtick_option(clash: Clash, name: str, role: Role, rival: Clash | None = None) -> Option:
    def note() -> str:
        odds = duel_odds(clash, name, role, rival) if rival else clash.odds(name, role)
        card = clash.card(name)
        costs = " · flips" * card.flips + " · costs you 1 Hp" * bool(card.backfire and not clash.distance)
        return f"{role} {signed(clash.bonus(name, role))}: {odds}{costs}"

    return Option(name, note=note)


def _schtick_options(g: DungeonGame, side: Side) -> list[Option]:
    battle = battle_of(g)
    clash = Clash.of(g, battle, side)
    rival = next((Clash.of(g, battle, other) for other in battle.sides if other is not side), None)
    if not (rival or clash.top):
        return [Option(UNARMED)]
    options = [schtick_option(clash, name, side.role, rival) for name in clash.usable(side.role) or [UNARMED]]
    for option in options:
        option.default = option.value == clash.highest(side.role)
    return options


class CheckSchtick(Step, tag="CheckSchtick"):
    """Outsmart, or a new top monster, may have barred the schtick since it was chosen."""

    def run(self, t: DungeonTable) -> None:
        battle = battle_of(t)
        side = battle.sides[0]
        muster.outsmart(t, Clash.of(t, battle, side))
        clash = Clash.of(t, battle, side)
        if side.aid and clash.duels:
            side.aid = []
            t.log("**Duel** Nobody may help, and {} keeps the loot.", side.hero)
        if side.schtick != UNARMED and (reason := clash.why_not(side.schtick, side.role)):
            t.log("**Barred** {}: {}.", side.schtick, reason)
            t.ask(clash.hero.seat, ChooseAgain())


class ChooseAgain(Ask, tag="ChooseAgain"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("{} is barred now. What do you use instead?", battle_of(g).sides[0].schtick)

    def options(self, g: DungeonGame, seat: SeatId) -> list[Option]:
        return _schtick_options(g, battle_of(g).sides[0])

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [battle_of(t).sides[0].schtick] = answers.values()


class AwaitDefence(Step, tag="AwaitDefence"):
    def run(self, t: DungeonTable) -> None:
        t.ask(t.state.heroes[battle_of(t).sides[1].hero].seat, ChooseDefence())


class ChooseDefence(Ask, tag="ChooseDefence"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text(
            "{} attacks you with a hidden schtick. What do you defend with? The odds suppose their highest.",
            battle_of(g).sides[0].hero,
        )

    def options(self, g: DungeonGame, seat: SeatId) -> list[Option]:
        return _schtick_options(g, battle_of(g).sides[1])

    def preset(self, g: DungeonGame, seat: SeatId) -> str | None:
        return self.default(g, seat) if g.preset(seat, "defence") == "highest schtick" else None

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        attack, defence = battle_of(t).sides
        [defence.schtick] = answers.values()
        hero = t.state.heroes[defence.hero]
        # Whether the loot bears a useful face is secret, so anyone with loot and company is asked.
        if hero.loot and aid.helpers(t, hero, attack.hero) and self.preset(t, hero.seat) is None:
            t.ask(hero.seat, BuyHelp())


class BuyHelp(Ask, tag="BuyHelp"):
    many = True

    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        return text("Do you pay anyone to help you against {}?", battle_of(g).sides[0].hero)

    def options(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        yield Option(NO_HELP, default=True)
        yield from aid.offers(g, g.state.played_by(seat), battle_of(g).sides[0].hero)

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [(seat, answer)] = answers.items()
        chosen = [value for value in answer.split(", ") if value != NO_HELP]
        battle_of(t).sides[1].aid = aid.gather(t, t.state.played_by(seat), chosen)


def standing_of(g: DungeonGame, side: Side, total: int) -> Verdict:
    """How the dice would stand for this side, with this total."""
    battle = battle_of(g)
    clash = Clash.of(g, battle, side)
    if clash.top:
        return clash.verdict(side.schtick, side.role, total - clash.top.number(side.role), clash.top)[0]
    lead = total - sum(each.total for each in battle.sides if each is not side)
    return "win" if lead > 0 else "loss" if lead else "draw"


def _additions(clash: Clash, side: Side) -> list[tuple[str, int]]:
    helped = sum(each.bonus for each in side.aid)
    return [*clash.parts(side.schtick, side.role), ("help", helped), (HERO_BOOST, side.bonus)]


def _could_do_better(g: DungeonGame, side: Side) -> bool:
    best = DIE + sum(amount for _, amount in _additions(Clash.of(g, battle_of(g), side), side))
    return standing_of(g, side, best) != standing_of(g, side, side.total)


def _roll(t: DungeonTable, side: Side, label: str) -> None:
    clash = Clash.of(t, battle_of(t), side)
    top, role = clash.top, side.role
    roll = t.roll(
        "-".join(label.lower().replace(":", "").split()),
        label,
        clash.dice(role),
        DIE,
        by=clash.hero.seat,
        subject=side.hero,
    )
    parts = _additions(clash, side)
    side.total = min(roll.faces) + sum(amount for _, amount in parts)
    lowest = f", Multiattack keeps the lowest: {min(roll.faces)}" if len(roll.faces) > 1 else ""
    working = text("{}{}{} = {}", roll, lowest, wording.added(parts), side.total)
    unarmed = f" with {UNARMED}" * (side.schtick == UNARMED)
    if not top:
        t.log("**{}** {}{}: {}.", label, side.hero, unarmed, working)
        return
    verdict, why = clash.verdict(side.schtick, role, side.total - top.number(role), top)
    away = f", {clash.distance} away" if clash.distance else ""
    t.log(
        "**{}**{} against {}{}: {} against {}. **{}**{}.",
        *(label, unarmed, top.card.name, away, working, wording.monster_sum(top, role)),
        *(verdict.title(), f": {why}" if why else ""),
    )


class RollDice(Step, tag="RollDice"):
    def run(self, t: DungeonTable) -> None:
        for side in battle_of(t).sides:
            aid.pay(t, side)
        for side in battle_of(t).sides:
            _roll(t, side, side.role.title())


class SecondChance(Step, tag="SecondChance"):
    hero: str

    def run(self, t: DungeonTable) -> None:
        hero, side = t.state.heroes[self.hero], aid.side_of(t, self.hero)
        if not hero.hand:
            return
        verdict = standing_of(t, side, side.total)
        armed = t.preset(hero.seat, settings.arming_order(REROLL))
        wanted = {settings.ON_LOSS: verdict == "loss", settings.UNLESS_WIN: verdict != "win"}.get(armed or "")
        if settings.prompted(t, hero, "cards"):
            t.ask(hero.seat, Reroll())
        elif REROLL in hero.hand and side.card == REROLL and verdict == "loss":
            tricks.spend(t, hero, REROLL)
            _roll(t, side, "Reroll")
        elif REROLL in hero.hand and wanted and _could_do_better(t, side):
            tricks.spend_armed(t, hero, REROLL)
            _roll(t, side, "Reroll")


class Reroll(Ask, tag="Reroll"):
    def prompt(self, g: DungeonGame, seat: SeatId) -> Text:
        side = aid.side_of(g, g.state.played_by(seat).name)
        verdict = standing_of(g, side, side.total)
        return text("Your {} stands as a {}. Do you play a Screw This! card?", side.total, verdict)

    def options(self, g: DungeonGame, seat: SeatId) -> Iterator[Option]:
        yield Option(NO_CARD, default=True)
        for name in tricks.held(g.state.played_by(seat), "after"):
            yield Option(name, note=wording.trick_rules(name))

    def resolve(self, t: DungeonTable, answers: dict[SeatId, str]) -> None:
        [(seat, answer)] = answers.items()
        hero = t.state.played_by(seat)
        if answer in hero.hand:
            tricks.spend(t, hero, REROLL)
            _roll(t, aid.side_of(t, hero.name), "Reroll")
