"""The campaign: one band, a string of battles, and the skill that it earns in them."""
