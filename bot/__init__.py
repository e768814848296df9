"""Everything that touches the world: Discord, the terminal, SQLite and the clock."""
