"""The premise, and what presses now."""

from rules.games.open_table.rules import facts, turns
from rules.games.open_table.state import TabletopGame
from rules.kit import Passage, Text, passage, text


def opening() -> Passage:
    return passage(
        "The story is yours",
        "The GM sets the scene, and you say what you do. Post whenever you like.",
        text("💬 `/say` speaks in character."),
        text("🎲 `/roll 1d20+2` rolls any dice."),
        text("🖼️ `/portrait` gives you a face."),
        text("📜 `/turn` has your moves."),
        face="The GM",
    )


def threat(g: TabletopGame) -> Text | None:
    if g.questions:
        return text("{}", g.questions[-1].ask.title)
    if due := turns.due(g):
        assert g.state.sequence
        later = (p for p in g.state.sequence.places if not p.done and p not in due and turns.members(g, p))
        now, after = facts.few([turns.title(g, place) for place in due]), next(later, None)
        return text("Up now: {}. Then {}.", now, turns.title(g, after) if after else "the round ends")
    for clock in g.state.counters:
        if clock.visibility == "public" and clock.most and clock.most > 1 and clock.amount == clock.most - 1:
            return text("One more step fills {}.", clock.name)
    return None
