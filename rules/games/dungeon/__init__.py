"""The Order of the Stick adventure game: The Dungeon of Dorukan."""

from rules.games.dungeon.ruleset import DungeonOfDorukan

RULESET = DungeonOfDorukan()
