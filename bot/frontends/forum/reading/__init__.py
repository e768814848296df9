"""From saved pages to posts, and from a post to its commands and words."""
