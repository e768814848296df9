"""How conditions are named, typed and timed."""
