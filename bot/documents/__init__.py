"""What is shown, as blocks that any front end can draw."""
