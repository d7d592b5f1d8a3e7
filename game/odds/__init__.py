"""Exact forecasts and the duel solver."""
