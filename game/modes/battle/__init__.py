"""A battle in progress: its session, the orders being given, and the review afterwards."""
