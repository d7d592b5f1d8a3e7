"""The test bench: batches of battles, sweeps and reports."""
