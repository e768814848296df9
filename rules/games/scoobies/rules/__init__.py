"""The core rules, on which actions, monsters and views build."""
