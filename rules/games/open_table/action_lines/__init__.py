"""Reads and writes the lines of a sheet that are actions, such as `Warhammer: +5 to hit, 1d8+3`."""
