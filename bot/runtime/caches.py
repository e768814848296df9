"""The functions that remember their arguments, among which are people's names and words."""

from bot.documents import tokens
from bot.documents.story import art
from bot.render import markup, pictures
from rules.engine import names


def empty_text_caches() -> None:
    for module in (art, markup, pictures, tokens, names):
        for value in list(vars(module).values()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
