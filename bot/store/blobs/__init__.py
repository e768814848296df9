"""How states and typed text are packed for storing."""
