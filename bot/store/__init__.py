"""SQLite: games, their logs, people and the outbox."""
