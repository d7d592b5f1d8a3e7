"""The ways to play, with no drawing: battles, duel matches, lessons, the campaign and the fighter builder."""
