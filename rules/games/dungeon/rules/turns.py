"""Whose turn it is. Turns with no choice in them, missed or spent fleeing, play themselves."""

from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.keys import EventTopic
from rules.games.dungeon.rules import ending, inventory, layout, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonMove, Hero, News, Turn
from rules.kit import Step, plural


def finish(t: DungeonMove) -> None:
    t.end_turn(t.state.active.seat)
    t.then(PassTurn())


class PassTurn(Step, tag="PassTurn"):
    def run(self, t: DungeonMove) -> None:
        state = t.state
        state.active.barred = []
        if state.slayer and not all(hero.out for hero in state.heroes.values()):
            ending.drop_a_room(t)
        waiting = state.round_from(state.turn.hero)
        hero = next((hero for hero in (*waiting[1:], waiting[0]) if not hero.out), None)
        if not hero:
            ending.score(t)
        if state.sequence.index(hero.name) <= state.sequence.index(state.turn.hero):
            _close_round(t)
        begin(t, hero)


def _close_round(t: DungeonMove) -> None:
    news, limit = t.state.news, layout.last_gated_round(t)
    if t.round >= 2 * limit:
        ending.score(t, stalled=True)
    if t.state.slayer:
        summary = [f"{plural(len(t.state.rooms), 'room')} left standing."]
    else:
        found, killed = plural(news.rooms, "room"), plural(news.kills, "monster")
        summary = [f"{found} found, {killed} killed, {plural(news.schticks, 'schtick')} gained."]
    if t.round == limit and not t.state.slayer:
        summary.append(f"The lair is now open to everyone. The game is scored after round {2 * limit}.")
    t.state.news = News()
    t.next_round(*summary)


def begin(t: DungeonMove, hero: Hero) -> None:
    t.state.turn = Turn(hero.name, t.state.turn.number + 1, steps=1 if hero.slowed else RULES.steps)
    hero.barred, hero.barred_next, hero.slowed, hero.shaken = hero.barred_next, [], False, False
    _recover(t, hero)
    if not (hero.fleeing or hero.misses):
        return
    if hero.fleeing:
        _flee(t, hero)
    else:
        t.log(
            "**{}** is {}, and misses a turn.",
            hero.name,
            wording.why_missing(hero),
            topic=EventTopic.MISSED_TURN,
            subject=hero.name,
            outcome="failure",
        )
    hero.misses = ""
    t.then(PassTurn())


def _recover(t: DungeonMove, hero: Hero) -> None:
    if hero.room == ENTRANCE:
        amount, how, hero.barred, hero.fleeing = RULES.hp, "recovers at the Entrance", [], False
    elif hero.resting:
        amount, how = rest_heals(t, hero), "gets up from a rest"
    else:
        return
    gains = [inventory.heal(hero, amount)] if hero.hp < RULES.hp else []
    gains += [f"{name} unflipped" for name in hero.flipped]
    hero.resting, hero.flipped = False, []
    if gains:
        t.log(
            "**{}** {}: {}.",
            hero.name,
            how,
            ", ".join(gains),
            topic=EventTopic.RECOVERY,
            subject=hero.name,
            outcome="success",
        )


def rest_heals(g: DungeonGame, hero: Hero) -> int:
    return 1 + hero.power("rest") + layout.feature(g, hero.room, "better rest")


def _flee(t: DungeonMove, hero: Hero) -> None:
    dropped = f"drops 1 loot in {hero.room} and " if inventory.drop_while_fleeing(t, hero) else ""
    if hero.misses:
        t.log(
            "**{}** {}is {}, and cannot run.",
            hero.name,
            dropped,
            wording.why_missing(hero),
            topic=EventTopic.MISSED_TURN,
            subject=hero.name,
            outcome="failure",
        )
        return
    for _ in range(RULES.steps):
        if hero.room != ENTRANCE:
            hero.room = layout.toward_exit(t.state, hero.room)
    t.log(
        "**{}** {}flees to {}.",
        hero.name,
        dropped,
        wording.place(t, hero.room),
        topic=EventTopic.FLIGHT,
        subject=hero.name,
    )
    hero.fleeing = hero.room != ENTRANCE
    if t.state.slayer and not hero.fleeing:
        ending.leave(t, hero, with_dignity=False)
