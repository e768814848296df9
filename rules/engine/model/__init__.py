"""What a game is made of: its position, actions, steps, views and ruleset."""
