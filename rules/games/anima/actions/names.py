"""The names and titles that people type."""

from rules.kit import UserText

LONGEST_NAME = 40
LONGEST_TITLE = 60


def one_line(words: UserText) -> UserText:
    """A name stands inside other lines, so it may not break them."""
    return UserText(" ".join(words.split()))
