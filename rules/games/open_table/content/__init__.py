"""The decks and random tables that a game can start from."""
