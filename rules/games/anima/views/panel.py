"""The top of `/turn`, for a hero and for the GM."""

from collections.abc import Iterator

from rules.games.anima import settings
from rules.games.anima.content import telling
from rules.games.anima.content.charts import GLOSSARY
from rules.games.anima.rules import adventure, budget, foes, passions, roster
from rules.games.anima.rules.combat import strikes
from rules.games.anima.state import Fighter, Foe, Hero, StoryGame
from rules.games.anima.views import sheets, status
from rules.kit import GM, HIDDEN, Text, join, meter, odds, plural, series, text


def _brief(g: StoryGame, fighter: Fighter, striker: Fighter | None = None) -> Text:
    if roster.is_out(g, fighter):
        return text("💫 ~~{}~~ is out", fighter)
    facts = [sheets.summary(g, fighter).replace(" · ", " "), *fighter.conditions]
    if isinstance(fighter, Foe) and fighter.vulnerability not in (HIDDEN, "none"):
        facts.append(f"weakness: {fighter.vulnerability}")
    if striker and striker.strike:
        plan = strikes.Plan(striker, [fighter], roster.strike_dice(g, striker))
        facts.append(f"{odds.percent(strikes.chances(g, plan)[0])} to wound")
    return text("{} **{}** {}", telling.story().face(fighter).icon, fighter, join(facts))


def _own_lines(g: StoryGame, fighter: Fighter) -> Iterator[Text]:
    health = meter(roster.wounds_left(g, fighter), roster.capacity(g, fighter))
    yield text("❤️ {} health · 🛡️ {} defence", health, strikes.own_defence(g, fighter))
    yield text("🎲 **{}** of {} action dice, to maneuver", fighter.action, roster.action_pool(g, fighter))
    if not g.state.conflict:
        return
    yield text("⚔️ **{}**, to wound", plural(fighter.strike, "strike die", "strike dice"))
    yield text("✨ **{}** charge, for powers", fighter.charge)
    if fighter.awesome:
        yield text("🌟 **{}**: one buys a second action", plural(fighter.awesome, "Awesome Token"))
    for condition in fighter.conditions:
        yield text("🌀 **{}** {}", condition, GLOSSARY.conditions[condition])


def _abilities(fighter: Fighter) -> Iterator[Text]:
    yield text("**Skills** {}", sheets.skills_line(fighter))
    yield text("**Powers** {}", join(fighter.powers or ["none"]))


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
    passion = text("🔥 {}", passions.describe(g, hero))
    if settings.budget_only(g):
        yield from (status.headline(g), passion, *_foe_lines(g))
        yield text("Note each **Benefit** that you take, and **Tick passion** when yours triggers.")
        return
    if scene := adventure.scene(g):
        yield text("💬 **{}** {}", scene.place, scene.prompt)
    yield from _own_lines(g, hero)
    if marked := [trait.name for trait in hero.traits if trait.marked]:
        yield text("🔁 A reroll from {}", series(marked))
    if not hero.has_played:  # The builder's buttons change these.
        yield from (passion, text("**Traits** {}", sheets.traits_line(hero)), *_abilities(hero))
    if g.state.conflict:
        yield from (_brief(g, foe, hero) for foe in g.state.foes)
        yield from status.conflict_lines(g)
        if not g.blocked:
            yield _advice(g, hero)
    elif g.state.in_scene:
        yield text("Write your part with **Add words**, then **Post** and pick a benefit.")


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
    yield text("{} · **Budget** {}", status.stage(g), budget.balance(story))
    if not story.conflict or settings.budget_only(g):
        yield from _foe_lines(g)
        if g.has_gm and not story.conflict:
            yield text("Foes that you buy stay secret until you start the conflict.")
        if not story.in_scene:
            yield _next_for_gm(g)
        return
    yield from (_brief(g, fighter) for fighter in story.fighters)
    yield from status.conflict_lines(g)
    if story.conflict.acting_foe:
        foe = story.actor(GM)
        yield text("You are playing **{}**.", foe)
        yield from (*_own_lines(g, foe), *_abilities(foe))
        yield _advice(g, foe)
