"""The functions that remember their arguments, among which are people's names and words."""

import sys

from bot.documents import tokens
from bot.documents.story import art
from bot.render import markup, pictures
from rules.engine import names


def empty_text_caches() -> None:
    for module in (art, markup, pictures, tokens, names):
        for value in list(vars(module).values()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
    # Of a game's caches, those with no limit hold its own data.
    for module in [module for name, module in sys.modules.copy().items() if name.startswith("rules.games.")]:
        for value in list(vars(module).values()):
            if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"] is not None:
                value.cache_clear()
