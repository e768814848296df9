"""A ruleset's live card, such as the count of a vote."""

from bot.documents.blocks import Card, Controls, Heading, SmallPrint, paragraphs, section
from bot.documents.controls import Button
from bot.documents.panel import phase_line
from bot.documents.tokens import Token, turn_button
from bot.store.loaded_game import LoadedGame
from rules.engine import LiveCard


def of_game(game: LoadedGame) -> LiveCard | None:
    is_running = game.current.started and not (game.over or game.unavailable)
    return game.ruleset.live_card(game.seen_by(None)) if is_running else None


def card(game: LoadedGame, shown: LiveCard) -> Card:
    """Where no tap opens its history, that follows."""
    made = Card([Heading(shown.title)], [*paragraphs(shown.lines)], game.ruleset.story().colour)
    made.blocks += [SmallPrint(phase_line(game))] if game.phase else []
    if not game.frontend.capabilities.details_on_tap:
        made.blocks += section("History", shown.history)
    buttons = [
        Button(action.title, str(Token("begin", game.id, 0, action.name)), "primary")
        for action in game.ruleset.actions
        if action.name == shown.action
    ]
    buttons += [Button("History", str(Token("history", game.id)))] if shown.history else []
    made.blocks.append(Controls([[*buttons, Button("My panel", turn_button(game.id).token)]]))
    return made
