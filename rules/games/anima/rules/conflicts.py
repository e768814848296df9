"""A conflict from its first exchange to its last."""

from rules.games.anima import settings
from rules.games.anima.content.charts import HOUSE
from rules.games.anima.keys import EventTopic
from rules.games.anima.rules import automatic_gm, foes, passions, roster
from rules.games.anima.rules.combat import turns
from rules.games.anima.state import Conflict, Fighter, Foe, Hero, StoryGame, StoryMove
from rules.kit import GM, Text, join, text


def heroes_to_act(g: StoryGame) -> list[Hero]:
    return [hero for hero in g.state.heroes if not hero.done and not roster.is_out(g, hero)]


def announce(t: StoryMove, *, finale: bool = False) -> None:
    t.heading(
        "Conflict {}{}",
        len(t.state.won) + 1,
        ": the finale" if finale else "",
        topic=EventTopic.CONFLICT_START,
        weight="major" if finale else "normal",
    )


def begin(t: StoryMove, conflict: Conflict) -> None:
    story = t.state
    story.conflict, story.foes, story.waiting_foes, story.scenes = conflict, story.waiting_foes, [], 0
    for foe in story.foes:
        foe.action = roster.action_pool(t, foe)
        is_boss = any(t.content.powers[name].is_boss for name in foe.powers)
        foe.charge = HOUSE.boss_charge if is_boss else 0
        t.log(
            "**{}** {}",
            foe,
            foes.stat_line(foe),
            topic=EventTopic.FOE_ARRIVES,
            subject=foe.id,
            weight="major" if is_boss else "normal",
        )
    if conflict.darkness:
        t.log("**Darkness** Everyone rolls one die fewer.", topic=EventTopic.DARKNESS)
    _ready_everyone(t)
    t.post()


def _ready_everyone(t: StoryMove) -> None:
    for fighter in t.state.fighters:
        fighter.done, fighter.actions_taken = False, 0
    for foe in t.state.foes:
        foe.struck_by = []


def result(g: StoryGame) -> tuple[bool, str] | None:
    """Whether the heroes have won, and how, once it is decided."""
    heroes = roster.standing(g, g.state.heroes)
    if g.state.fight.goal_met:
        return True, "The goal is met."
    if not roster.standing(g, g.state.foes):
        return True, "Every foe is out."
    if not heroes:
        return False, "Every hero is out."
    if 2 * sum(hero.concedes for hero in heroes) > len(heroes):
        return False, "The heroes concede."
    if g.state.fight.exchange > HOUSE.exchanges:
        return False, f"{HOUSE.exchanges} exchanges have passed."
    return None


def end_hero_turn(t: StoryMove, hero: Hero) -> None:
    hero.done = True
    t.end_turn(hero.seat)


def advance(t: StoryMove) -> bool:
    """Takes one step that needs no person, and says whether there was one."""
    fight = t.state.fight
    if fight.acting_foe:
        foe = t.state.foe(fight.acting_foe)
        if not foe.done and not turns.is_spent(t, foe):
            if t.has_gm and not fight.bot_plays:
                return False
            automatic_gm.play_foe(t, foe)
            return True
        foe.done = True
    elif waiting := heroes_to_act(t):
        spent = [hero for hero in waiting if turns.is_spent(t, hero)]
        for hero in spent:
            end_hero_turn(t, hero)
        return bool(spent)
    else:
        t.heading("The foes act", topic=EventTopic.FOES_ACT)
        passions.name_fears(t)
    if following := next_foe(t):
        fight.acting_foe = following.id
        turns.open_foe_turn(t, following)
    else:
        _next_exchange(t)
    return True


def next_foe(g: StoryGame) -> Foe | None:
    return next((foe for foe in roster.standing(g, g.state.foes) if not foe.done), None)


def _next_exchange(t: StoryMove) -> None:
    fight = t.state.fight
    fight.acting_foe, fight.bot_plays = "", False
    fight.exchange += 1
    if t.has_gm and t.actor == GM:
        t.end_turn(GM)
    hurt = [fighter for fighter in t.state.fighters if fighter.wounds or roster.is_out(t, fighter)]
    wounds = join((_health(t, fighter) for fighter in hurt), " · ")
    t.next_round(text("**Wounds** {}", wounds) if hurt else text("Nobody is wounded."))
    _ready_everyone(t)
    for hero in roster.standing(t, t.state.heroes):
        turns.suffer_poison(t, hero)
    t.post()


def _health(g: StoryGame, fighter: Fighter) -> Text:
    return text("{} {}", fighter, "out" if roster.is_out(g, fighter) else roster.wound_pips(g, fighter))


def end(t: StoryMove, won: bool, why: str) -> None:
    story = t.state
    t.log(
        "**{}** {}",
        "Victory" if won else "Defeat",
        why,
        topic=EventTopic.CONFLICT_END,
        outcome="success" if won else "failure",
        weight="major",
    )
    if not settings.budget_only(t):
        for hero in story.heroes:
            _recover(t, hero)
    for entry in story.ledger:
        entry.foe = ""
    story.conflict, story.foes = None, []
    story.won.append(won)


def _recover(g: StoryGame, hero: Hero) -> None:
    if roster.is_out(g, hero):
        hero.wounds = roster.capacity(g, hero) - 1
    if not hero.keeps_charge:
        hero.charge //= 2
    hero.strike = hero.awesome = hero.actions_taken = 0
    hero.conditions, hero.fears = [], ""
    hero.concedes = hero.keeps_charge = hero.done = False
    for skill in hero.skills:
        skill.marked = False
