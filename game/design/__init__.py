"""Level design aids: templates, map generators, placement of bands, and level checks."""
