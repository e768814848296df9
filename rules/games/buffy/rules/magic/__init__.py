"""Majik rolls and spells."""
