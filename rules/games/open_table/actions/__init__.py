"""What people can do at the open table."""
