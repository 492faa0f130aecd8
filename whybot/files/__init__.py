"""Readers and writers of the operator's files."""
