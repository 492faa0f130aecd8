"""Shapley values: each feature's push, averaged over the cases on the way from a reference row to this one."""
