"""What is read out of the log: decisions, exports and the audit."""
