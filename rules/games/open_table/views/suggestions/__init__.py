"""The turns that `/turn` offers in a fight, each one tap away."""
