"""From a post to its commands and words. `post.read_post` is the way in."""
