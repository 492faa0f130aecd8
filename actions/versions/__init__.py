"""A version as loaded: its model's process, and the cache."""
