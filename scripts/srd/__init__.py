"""Makes the open table's monsters and spells from the JSON of 5e-bits/5e-database, and checks them."""
