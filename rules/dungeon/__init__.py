"""The Order of the Stick adventure game: The Dungeon of Dorukan."""

from rules.dungeon.ruleset import DungeonOfDorukan

RULESET = DungeonOfDorukan()
