"""Duel matches, lessons and the campaign, with no drawing."""
