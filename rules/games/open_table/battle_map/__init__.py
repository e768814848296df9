"""A lettered grid, with tokens, walls and areas."""
