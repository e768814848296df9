"""What the table is shown: the headline, the status block and each seat's panel."""

from collections import Counter
from collections.abc import Iterator

from rules.games.anima import settings
from rules.games.anima.content.charts import DIFFICULTIES, GLOSSARY, HOUSE, PLAY
from rules.games.anima.rules import budget, foes, passions, roster
from rules.games.anima.rules.combat import goals, strikes
from rules.games.anima.state import Fighter, Foe, Hero, Story, StoryGame
from rules.kit import GM, HIDDEN, Piece, SeatId, Sheet, Text, join, odds, plural, text

LEDGER_LINES = 5
MOST_PIPS = 12


def conceal(g: StoryGame, viewer: SeatId | None) -> None:
    story = g.state
    if viewer == GM:
        return
    if g.has_gm:
        seen = budget.as_players_see(story)
        story.ledger, story.points, story.waiting_foes = seen.ledger, seen.points, []
    for foe in story.foes:
        if not foe.revealed:
            foe.vulnerability = HIDDEN


def lobby(g: StoryGame) -> Iterator[Text]:
    votes = Counter(hero.vote for hero in g.state.heroes)
    tally = ", ".join(f"{name.capitalize()} {votes[name]}" for name in DIFFICULTIES if votes[name])
    voting = g.option("difficulty") == "vote"
    how = (
        text(" ({}). Vote with `/anima vote`", f"votes: {tally}" if tally else "no votes yet")
        if voting
        else ""
    )
    yield text("**Difficulty** {}{}.", budget.chosen_difficulty(g).capitalize(), how)
    if settings.budget_only(g):
        yield text("**Budget only** You play by hand. The bot keeps the budget and builds foes.")
    if g.state.heroes:
        yield text("Your hero is ready to play. `/turn` has the builder, to make it your own.")


def stage(g: StoryGame) -> str:
    story = g.state
    number = f"{len(story.won) + 1}" + (
        "" if g.has_gm or settings.budget_only(g) else f" of {HOUSE.conflicts}"
    )
    if g.ending:
        return "The end"
    if not story.conflict:
        return (
            f"Scene {story.scenes}, before conflict {number}"
            if story.in_scene
            else f"Before conflict {number}"
        )
    if settings.budget_only(g):
        return f"Conflict {number}"
    up = plural(len(roster.standing(g, story.foes)), "foe")
    return f"Conflict {number}, exchange {story.conflict.exchange} · {up} standing"


def headline(g: StoryGame) -> Text:
    story = g.state
    ticks = f"{sum(hero.ticked for hero in story.heroes)}/{len(story.heroes)}"
    tokens = f" · {plural(story.tokens, 'boss token')}" if story.tokens else ""
    return text(
        "{} · Budget {}/{} · Passions {}{}", stage(g), story.points, budget.limit(story), ticks, tokens
    )


def overview(g: StoryGame) -> Iterator[Text]:
    story = g.state
    gain = DIFFICULTIES[story.difficulty].gain
    yield text("**{}** Each benefit adds {} to the budget.", story.difficulty.capitalize(), gain)
    if story.area:
        yield text("**Area** {}", story.area)
    if story.won:
        yield text("**Conflicts** {}", join("won" if won else "lost" for won in story.won))
    yield from conflict_lines(g)


def conflict_lines(g: StoryGame) -> Iterator[Text]:
    if not g.state.conflict:
        return
    if g.state.fight.darkness:
        yield text("**Darkness** Everyone rolls one die fewer.")
    for goal in goals.on_offer(g).values():
        if goal.effect == "victory" or goal in g.state.fight.goals:
            yield text("**Goal** {}, difficulty {}", goals.title(g, goal), goal.difficulty)


def _pool(count: int, size: int = 0) -> str:
    """Pips, and the number where they are too many to take in at a glance."""
    drawn = roster.pips(min(count, max(size, MOST_PIPS)), size)
    return f"{drawn} {count}" if count > 4 else drawn


def _pools(g: StoryGame, fighter: Fighter) -> dict[str, str]:
    return {
        "Wounds": roster.wound_pips(g, fighter),
        "Action": _pool(fighter.action, roster.action_pool(g, fighter)),
        "Strike": _pool(fighter.strike),
        "Charge": _pool(fighter.charge, PLAY.charge_pool),
    } | ({"Awesome": _pool(fighter.awesome)} if fighter.awesome else {})


def _skills(fighter: Fighter) -> Text:
    return join(text("{} {}{}", skill.name, skill.rating, " ✓" * skill.marked) for skill in fighter.skills)


def _traits(hero: Hero) -> Text:
    return join(text("{}{}", trait.name, " ✓" * trait.marked) for trait in hero.traits)


def _rows(g: StoryGame, fighter: Fighter) -> Iterator[tuple[str, Piece]]:
    refereed = not settings.budget_only(g)
    if isinstance(fighter, Foe):
        yield "Faction", fighter.faction
    if refereed and fighter in g.state.fighters:
        yield from _pools(g, fighter).items()
    elif isinstance(fighter, Foe):
        yield "Wound capacity", fighter.capacity
    if refereed or isinstance(fighter, Foe):
        yield "Defence", strikes.own_defence(g, fighter)
        yield "Skills", _skills(fighter)
        yield "Powers", join(fighter.powers or ["none"])
    if fighter.conditions:
        yield "Conditions", join(fighter.conditions)
    if isinstance(fighter, Foe):
        secret = ", not yet revealed" if not fighter.revealed and fighter.vulnerability != HIDDEN else ""
        yield "Vulnerability", foes.vulnerability_text(fighter) + secret
    elif isinstance(fighter, Hero):
        if refereed:
            yield "Traits", _traits(fighter)
        yield "Passion" + " ✓" * fighter.ticked, passions.describe(g, fighter)


def sheets(g: StoryGame, ledger_lines: int) -> Iterator[Sheet]:
    story = g.state
    for fighter in (*story.fighters, *story.waiting_foes):
        state = "Out of this conflict" if roster.is_out(g, fighter) else ""
        state = "Waits for the next conflict" if fighter in story.waiting_foes else state
        seat = fighter.seat if isinstance(fighter, Hero) else None
        yield Sheet(fighter.name, {"lines": [state], "rows": list(_rows(g, fighter))}, seat)
    lines = _recent_entries(story, ledger_lines)
    yield Sheet("Ledger", {"lines": lines, "rows": [("Budget", budget.balance(story))]})


def _recent_entries(story: Story, count: int) -> list[Text]:
    earlier = [text("Earlier lines: /sheet who:Ledger")] * (len(story.ledger) > count)
    return earlier + budget.ledger_lines(story, count)


def turn_sequence(g: StoryGame) -> Iterator[tuple[Piece, SeatId | None]]:
    if settings.budget_only(g):
        return
    yield from ((hero, hero.seat) for hero in g.state.heroes)
    standing = roster.standing(g, g.state.foes)
    if g.has_gm:
        yield text("The GM: {}", join(standing)) if standing else "The GM", GM
    elif standing:
        yield join(standing), None


def _brief(g: StoryGame, fighter: Fighter, striker: Fighter | None = None) -> Text:
    if roster.is_out(g, fighter):
        return text("~~{}~~ is out", fighter)
    facts = [
        f"wounds {roster.wound_pips(g, fighter)}",
        f"defence {strikes.own_defence(g, fighter)}",
        f"strike {fighter.strike}",
        f"charge {fighter.charge}",
        *fighter.conditions,
    ]
    if isinstance(fighter, Foe) and fighter.vulnerability not in (HIDDEN, "none"):
        facts.append(f"vulnerability: {fighter.vulnerability}")
    if striker and striker.strike:
        plan = strikes.Plan(striker, [fighter], roster.strike_dice(g, striker))
        facts.append(
            f"your strike dice alone wound it {odds.percent(strikes.chances(g, plan)[0])} of the time"
        )
    return text("**{}** {}", fighter, join(facts))


def _own_lines(g: StoryGame, fighter: Fighter) -> Iterator[Text]:
    yield join((text("**{}** {}", name, pool) for name, pool in _pools(g, fighter).items()), " · ")
    yield text("**Skills** {} · **Powers** {}", _skills(fighter), join(fighter.powers or ["none"]))
    for condition in fighter.conditions:
        yield text("**{}** {}", condition, GLOSSARY.conditions[condition])


def _advice(g: StoryGame, fighter: Fighter) -> Text:
    if roster.is_out(g, fighter):
        return text("You are out of this conflict, and back for the next scene.")
    if fighter.done:
        return text("You have acted in this exchange.")
    if fighter.actions_taken:
        return text(
            "Spend an Awesome Token on a strike, an achievement or a power, or keep it with **Done**."
        )
    earn = text("**Maneuver** to earn strike dice" if fighter.action else "**Catch breath** for action dice")
    if not fighter.strike:
        return text("{}.", earn)
    if not _can_wound(g, fighter):
        return text(
            "{}. A wound takes as many successes as the target's defence, and you hold too few.", earn
        )
    return text("One action: {}, or **Strike** with the dice you hold.", earn)


def _can_wound(g: StoryGame, fighter: Fighter) -> bool:
    return any(strikes.chances(g, plan)[0] for plan in strikes.strongest_plans(g, fighter))


def hero_panel(g: StoryGame, hero: Hero) -> Iterator[Text]:
    yield headline(g)
    if not settings.budget_only(g):
        yield from _own_lines(g, hero)
        yield text("**Traits** {} (each ✓ buys a reroll)", _traits(hero))
    yield text("**Passion** {}", passions.describe(g, hero))
    if settings.budget_only(g):
        yield from _foe_lines(g)
        yield text("Note each **Benefit** that you take, and **Tick passion** when yours triggers.")
    elif g.state.conflict:
        yield from (_brief(g, foe, hero) for foe in g.state.foes)
        yield from conflict_lines(g)
        if not g.blocked:
            yield _advice(g, hero)
    elif g.state.in_scene:
        yield text("Write your part with **Add words**, then tap **Post** and pick a benefit.")


def _foe_lines(g: StoryGame) -> Iterator[Text]:
    for foe in (*g.state.waiting_foes, *g.state.foes):
        yield text("**{}** {} · vulnerability: {}", foe, foes.stat_line(foe), foes.vulnerability_text(foe))


def _next_for_gm(g: StoryGame) -> Text:
    if g.state.conflict:
        return text("Play it by hand, then tap **End conflict**.")
    fight = text("**Start conflict**" if g.state.waiting_foes else "**Buy foe** for a conflict")
    if settings.budget_only(g):
        return text("Next: {}.", fight)
    return text("Next: **Start scene** to let the heroes talk and rest, or {}.", fight)


def gm_panel(g: StoryGame) -> Iterator[Text]:
    story = g.state
    yield text("{} · **Budget** {}", stage(g), budget.balance(story))
    if not story.conflict or settings.budget_only(g):
        yield from _foe_lines(g)
        if g.has_gm and not story.conflict:
            yield text("Foes that you buy stay secret until you start the conflict.")
        if not story.in_scene:
            yield _next_for_gm(g)
        return
    yield from (_brief(g, fighter) for fighter in story.fighters)
    yield from conflict_lines(g)
    if story.conflict.acting_foe:
        foe = story.actor(GM)
        yield text("You are playing **{}**.", foe)
        yield from _own_lines(g, foe)
        yield _advice(g, foe)
