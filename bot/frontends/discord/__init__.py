"""discord.py: the command tree, panels and delivery."""
