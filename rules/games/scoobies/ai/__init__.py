"""How a stand-in plays."""
