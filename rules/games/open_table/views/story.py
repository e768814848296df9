"""The premise, and what presses now."""

from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import facts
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
    # A ping already names the player who is up, but not the NPCs that a GM is called to play.
    if npcs := [place for place in turns.due(g) if turns.members(g, place)[0].is_npc]:
        return text("{} to act.", facts.few([turns.title(g, place) for place in npcs]))
    for clock in g.state.counters:
        if clock.visibility == "public" and clock.most and clock.most > 1 and clock.amount == clock.most - 1:
            return text("One more step fills {}.", clock.name)
    foes = [
        turns.title(g, place)
        for place in turns.places(g)
        if not place.done and any(sheet.is_npc and not sheet.ally for sheet in turns.members(g, place))
    ]
    return text("{} will act later this round.", facts.few(foes)) if foes else None
