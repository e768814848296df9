"""What the bot sends by itself: posts, edits and status blocks."""
