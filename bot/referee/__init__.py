"""Load, check, run, commit. Also undo, overrides, rewinds and deadlines."""
