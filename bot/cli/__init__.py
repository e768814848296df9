"""The `turnpost` program and its subcommands."""
