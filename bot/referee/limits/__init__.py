"""What one command, person or server may use up."""
