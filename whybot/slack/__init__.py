"""Slack, as a thin renderer of answers."""
