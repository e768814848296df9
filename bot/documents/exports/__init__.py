"""A whole game, as one document or as a book."""
