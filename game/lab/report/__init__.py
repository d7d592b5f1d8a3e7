"""A batch's or a sweep's results as tables, CSV and HTML."""
