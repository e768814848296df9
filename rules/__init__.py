"""The games. Pure and synchronous: no I/O, clock, Discord or templates."""
