"""Forum Mafia, with no need of a host."""

from rules.games.mafia.ruleset import Mafia

RULESET = Mafia()
