"""The open table: sheets, turns, cards and votes for any game that the bot does not referee."""

from rules.games.open_table.ruleset import OpenTable

RULESET = OpenTable()
