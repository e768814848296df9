"""Whose turn it is. Turns with no choice in them, missed or spent fleeing, play themselves."""

from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.keys import EventTopic
from rules.games.dungeon.rules import ending, inventory, layout, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonMove, Hero, News, Turn
from rules.kit import Step, Text, plural, series, text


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
    summary = [_escapes(t) if t.state.slayer else _progress(news), ending.standings_so_far(t)]
    if t.round == limit and not t.state.slayer:
        summary.append(
            text("The lair is now open to everyone. The game is scored after round {}.", 2 * limit)
        )
    t.state.news = News()
    t.next_round(*summary)


def _progress(news: News) -> Text:
    deeds = (
        ("found", news.rooms, "room"),
        ("killed", news.kills, "monster"),
        ("learned", news.schticks, "schtick"),
    )
    done = [f"{verb} {plural(count, noun)}" for verb, count, noun in deeds if count]
    return text(
        "The party {}.", series(done) if done else "found nothing, killed nothing and learned nothing"
    )


def _escapes(g: DungeonGame) -> Text:
    inside = [
        f"{hero.name} ({plural(layout.depth(g.state, hero.room), 'step')} to go)"
        for hero in g.state.heroes.values()
        if not hero.out
    ]
    return text("Still inside: {}.", series(inside))


def begin(t: DungeonMove, hero: Hero) -> None:
    t.state.turn = Turn(hero.name, t.state.turn.number + 1, steps=1 if hero.slowed else RULES.steps)
    hero.barred, hero.barred_next, hero.slowed, hero.shaken = hero.barred_next, [], False, False
    _recover(t, hero)
    if not (hero.fleeing or hero.misses):
        return
    if hero.fleeing:
        _flee(t, hero)
    else:
        t.heading(
            "**{}** is {}, and misses a turn.",
            hero.name,
            wording.why_missing(hero),
            topic=EventTopic.MISSED_TURN,
            subject=hero.name,
            outcome="failure",
            facts={"who": hero.name, "why": wording.why_missing(hero), "drop": ""},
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
    healed, flipped = [inventory.heal(hero, amount)] if hero.hp < RULES.hp else [], hero.flipped
    gains = [*healed, *(f"{name} unflipped" for name in flipped)]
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
            weight="routine",
            facts={
                "who": hero.name,
                "gains": series([*healed, *(f"{name} is ready again" for name in flipped)]),
            },
        )


def rest_heals(g: DungeonGame, hero: Hero) -> int:
    return 1 + hero.power("rest") + layout.feature(g, hero.room, "better rest")


def _flee(t: DungeonMove, hero: Hero) -> None:
    dropped = f"drops 1 loot in {hero.room} and " if inventory.drop_while_fleeing(t, hero) else ""
    if hero.misses:
        t.heading(
            "**{}** {}is {}, and cannot run.",
            hero.name,
            dropped,
            wording.why_missing(hero),
            topic=EventTopic.MISSED_TURN,
            subject=hero.name,
            outcome="failure",
            facts={
                "who": hero.name,
                "why": wording.why_missing(hero),
                "drop": ", dropping 1 loot" if dropped else "",
            },
        )
        return
    refuge = hero.room
    for _ in range(RULES.steps):
        if refuge != ENTRANCE:
            refuge = layout.toward_exit(t.state, refuge)
    t.state.walk(hero, refuge)
    t.heading(
        "**{}** {}flees to {}.",
        hero.name,
        dropped,
        wording.place(t, hero.room),
        topic=EventTopic.FLIGHT,
        subject=hero.name,
        facts={**wording.whereabouts(t, hero), "drop": dropped},
    )
    hero.fleeing = hero.room != ENTRANCE
    if t.state.slayer and not hero.fleeing:
        ending.leave(t, hero, with_dignity=False)
