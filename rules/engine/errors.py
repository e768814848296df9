"""The ways in which a move stops early."""


class Refusal(Exception):
    """Raise it on bad input, and nothing has happened. Its plain text names the cause and the way out."""


class RuleError(Exception):
    """A fault in the rules themselves, such as a loop or a broken invariant."""


class GameOver(Exception):
    """Unwinds the running step once the game has its ending."""
