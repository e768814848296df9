"""The premise, the goal, what threatens now, and how the story ends."""

from rules.games.anima import settings
from rules.games.anima.content.adventures import Adventure, Ending, adventures
from rules.games.anima.content.charts import HOUSE
from rules.games.anima.rules import adventure, roster
from rules.games.anima.state import Hero, StoryGame
from rules.kit import Passage, Text, passage, plural, text

ARMED_FROM = 4  # Strike dice: enough for the automatic GM to strike a hero of the usual defence.
LAST_EXCHANGES = 3


def opening(g: StoryGame) -> Passage:
    """A GM who asked for an adventure by name gets its premise, and tells the rest."""
    if written := adventure.written(g) or adventures().get(g.scenario):
        return passage(written.title, written.premise)
    if settings.budget_only(g):
        return passage("Anima Prime", "You tell the story and roll the dice. The bot keeps the GM's budget.")
    return passage(
        "Anima Prime",
        "Airships ride the wind between islands of crystal, and something out there needs heroes. "
        "Rest when you must, but each rest makes your next foes stronger.",
    )


def goal(g: StoryGame) -> Text | None:
    if settings.is_led_by_a_person(g):
        return text("Win the conflicts that the GM sets, until the story is told.")
    written = adventure.written(g)
    return text("{}Win the last of {} conflicts.", f"{written.aim} " if written else "", HOUSE.conflicts)


def threat(g: StoryGame) -> Text | None:
    story = g.state
    if g.ending or settings.budget_only(g):
        return None
    if story.conflict:
        return _danger(g)
    if act := adventure.act(g):
        return text("{}", act.threat)
    return text("The GM has {} to spend on foes.", plural(story.points, "point"))


def _danger(g: StoryGame) -> Text | None:
    story, foes = g.state, roster.standing(g, g.state.foes)
    if not foes:
        return None
    if (left := HOUSE.exchanges - story.fight.exchange + 1) <= LAST_EXCHANGES:
        return text("Win within {}, or the conflict is lost.", plural(left, "round"))
    armed = max(foes, key=lambda foe: foe.strike)
    if frail := next(
        (hero for hero in story.heroes if hero.wounds and roster.wounds_left(g, hero) == 1), None
    ):
        if armed.strike >= ARMED_FROM:
            return text("{} is ready to strike, and {} is one wound from falling.", armed, frail)
        return text("{} is one wound from falling.", frail)
    if armed.strike >= ARMED_FROM:
        return text("{} is ready to strike, with {} dice.", armed, armed.strike)
    if battle := adventure.battle(g):
        return text("{}", battle.stakes)
    if len(foes) == 1:
        return text("{} stands in your way.", foes[0])
    return text("{} foes stand in your way.", len(foes))


def finale(g: StoryGame) -> Passage | None:
    if not g.ending:
        return None
    won, results, written = g.ending.outcome == "victory", g.state.won, adventure.written(g)
    best = max(g.state.heroes, key=lambda hero: (hero.foes_defeated, hero.wounds_dealt))
    if not written:
        if won:
            return passage(
                "Clear Skies", "The last foe is behind you, and the wind is fair for home.", face=best
            )
        return passage("Another Dawn", "This day is lost. You help each other up, for there will be others.")
    ending = _ending(written, results, won=won)
    legacies = [act.conflict.result(each).legacy for act, each in zip(written.acts, results, strict=False)]
    face = best if won else written.acts[-1].conflict.leader.name
    return passage(ending.title, ending.text, *(text("*{}*", line) for line in legacies if line), face=face)


def _ending(written: Adventure, results: list[bool], *, won: bool) -> Ending:
    if won:
        return written.endings.triumph if all(results) else written.endings.victory
    return written.endings.defeat if any(results) else written.endings.ruin


def why_won(hero: Hero) -> str:
    if not hero.wounds_dealt:
        return "stood with the party to the end."
    defeated = f" and defeated {plural(hero.foes_defeated, 'foe')}" if hero.foes_defeated else ""
    return f"dealt {plural(hero.wounds_dealt, 'wound')}{defeated}."
