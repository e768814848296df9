"""Short and long rests."""
