"""How things read once they are laid out."""

from bot.documents import status
from bot.documents.blocks import Document, paragraphs
from bot.render import messages
from bot.render.dialects import DISCORD_MARKDOWN, PLAIN
from bot.render.markup import Writer, render

length = messages.length


def markdown(*lines):
    return render(Document(paragraphs(lines)), DISCORD_MARKDOWN)


def said(answer):
    """The text of the reply in a result or an outcome."""
    return render(answer.reply.document, DISCORD_MARKDOWN)


def sheet_lines(ruleset, sheet):
    return list(map(Writer(PLAIN, {}).inline, status.sheet_lines(ruleset, sheet)))


def _status(game):
    """Views read the saved state, so whatever the test arranged is saved first."""
    state = game.texts.encode(game.current.position, 0)
    game.use_state(game.snapshot.followed_by(0, state), game.current.content)
    return status.status_document(game)


def status_text(game):
    return render(_status(game), DISCORD_MARKDOWN)
