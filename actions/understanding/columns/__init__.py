"""What words mean in the decider's own columns and outcomes."""
