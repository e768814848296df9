"""Cards and Artifacts: who holds them, and who may see them."""
