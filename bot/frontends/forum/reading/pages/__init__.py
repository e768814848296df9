"""From a saved file to its posts. `files.read_page` is the way in."""
