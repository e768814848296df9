"""Who is at the table, and how commands and stories name them."""
