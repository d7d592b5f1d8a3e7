"""The route planner: it finds the ways to the foe or the goal, and shares a side among them. Start at `side_plan`."""
