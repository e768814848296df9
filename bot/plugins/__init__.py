"""Other people's rulesets: finding them, importing them, and keeping their faults to themselves."""
