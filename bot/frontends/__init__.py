"""Where people play. Only this package knows one from another."""
