"""The log as cards: story lines, players' words, portraits, and a game's opening and ending."""
