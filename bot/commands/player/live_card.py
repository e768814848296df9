"""Looking up a game's live card, and the history behind it."""

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import PUBLIC, Command
from bot.commands.framework.reply import Reply
from bot.documents import live_card
from bot.documents.blocks import Card, Document, paragraphs, section
from bot.documents.panel import phase_line
from bot.store.loaded_game import LoadedGame
from rules.engine import Action, AnyRuleset, Refusal


def need_ruleset(game: LoadedGame, ruleset: AnyRuleset) -> None:
    if game.ruleset is not ruleset:
        raise Refusal(f"The game here is {game.ruleset.title}. Use /{game.ruleset.name}, or /turn.")


def command_for(ruleset: AnyRuleset, action: Action) -> Command:
    async def run(ctx: Context, public: bool = False) -> Reply:
        game = await ctx.look(started=True, public=public)
        need_ruleset(game, ruleset)
        shown = live_card.of_game(game)
        card = live_card.card(game, shown) if shown else _without_card(game)
        return Reply(Document([card], game.people), public=public)

    return Command(f"{ruleset.name} {action.name}", action.help, [PUBLIC], run)


def _without_card(game: LoadedGame) -> Card:
    lines = [game.ruleset.headline(game.seen_by(None)), *([phase_line(game)] if game.phase else [])]
    return Card([], [*paragraphs(lines)], game.ruleset.story().colour)


def history(game: LoadedGame) -> Reply:
    shown = live_card.of_game(game)
    if not (shown and shown.history):
        raise Refusal("That card is out of date. /recap has all that has happened.")
    card = Card([], [*section("History", shown.history)], game.ruleset.story().colour)
    return Reply(Document([card], game.people))
