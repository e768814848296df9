"""A game on a web forum: saved pages in, one update out."""
