"""`/table grid` and `/table move`."""
