"""Enemies as scoobies meet them: their stats, fights and evasion."""
