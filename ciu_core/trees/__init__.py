"""Exact ranges for tree ensembles: where, along each feature, the output can change."""

from ciu_core.trees.splits import Splits

__all__ = ["Splits"]
