"""A model in a process of its own. `python host` is that process, on any Python that has NumPy and pandas."""
