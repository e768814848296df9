"""The private panel's buttons, menus and screens."""
