"""Everything read from or written to disk."""
