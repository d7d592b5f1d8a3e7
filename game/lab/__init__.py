"""Simulation for designers: batches of battles, statistics, sweeps and reports."""
