"""Owns the store, the timers and the workers."""
