"""From what callers report, one by one or as a table, to what is logged."""
