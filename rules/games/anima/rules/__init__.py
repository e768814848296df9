"""The budget, scenes and conflicts."""
