"""What a command declares, is given and answers."""
