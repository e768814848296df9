"""The moves that the bot makes for a seat."""
