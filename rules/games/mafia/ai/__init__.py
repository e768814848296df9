"""Stand-ins, which know only what their seat does."""
