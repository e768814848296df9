"""Cells, routes and the shapes of area actions. Nothing here knows of sheets or secrets."""
