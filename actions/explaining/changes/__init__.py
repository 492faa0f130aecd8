"""A case with other values: what-ifs, advice and spans."""
