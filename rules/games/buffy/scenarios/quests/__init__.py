"""Scenarios that turn on fetching certain cards or Artifacts."""
