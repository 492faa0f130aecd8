"""The components of the NLU pipeline."""
