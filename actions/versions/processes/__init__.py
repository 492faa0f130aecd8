"""The models' child processes, and the time that they are given."""
