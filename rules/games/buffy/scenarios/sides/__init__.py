"""Scenarios in which characters change sides, or start on the other one."""
