"""What every ruleset must pass. `turnpost ruleset check` runs these on a plug-in, and the tests on each game."""
