"""What a fighter does on its turn."""
