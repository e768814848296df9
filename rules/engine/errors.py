"""The ways in which a move stops early."""


class Refusal(Exception):
    """Bad input. The message is plain text that names the cause and the way out."""


class RuleError(Exception):
    """A fault in the rules themselves, such as a loop or a broken invariant."""


class GameOver(Exception):
    """Unwinds the running step once the game has its ending."""
