"""What people say and look like: speech, whispers, rolls, portraits, and prose from the channel."""
