"""What a scooby can do. Each module declares a few related actions."""
