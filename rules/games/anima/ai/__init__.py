"""The moves of stand-ins and of missed turns."""
