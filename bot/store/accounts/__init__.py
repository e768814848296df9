"""People, their erasure, and what they have used of their quotas."""
