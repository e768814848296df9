"""Scenarios that change the course of the whole game."""
