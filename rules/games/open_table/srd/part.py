"""What this adds to the ruleset."""

from rules.games.open_table.parts import Part

PART = Part()
