"""What the table is shown, and what is kept from it."""
