"""What players see: status, sheets, panel, map and `/rules`."""
