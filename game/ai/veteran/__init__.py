"""The veteran: heuristics, cheap enough for the lab to fight thousands of battles with."""
