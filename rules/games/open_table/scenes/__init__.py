"""Parts of the party that play apart."""
