"""Puts the bot's and the games' own sentences into a forum's terms, where nothing is tapped or pinned."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

_TABLE = tomllib.loads((files("templates") / "forum_terms.toml").read_text(encoding="utf-8"))
_SIGNS = re.compile(_TABLE["signs"])
_TERMS = [(re.compile(pattern), forum) for pattern, forum in _TABLE["terms"]]


@lru_cache(maxsize=4096)
def for_a_forum(own: str) -> str:
    for pattern, forum in _TERMS if _SIGNS.search(own) else ():
        own = pattern.sub(forum, own)
    return own
