"""The cards and numbers, and the packs that replace some of them."""
