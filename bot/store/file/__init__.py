"""The SQLite file itself: opening, migrating, backing up and restoring."""
