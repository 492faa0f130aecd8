"""The family of a model, from the name of its class."""

# The first that is part of the name counts.
_FAMILIES = {
    "Logistic": "logistic",
    "Forest": "forest",
    "ExtraTrees": "extra_trees",
    "Boost": "boosted",
    "XGB": "boosted_trees",
    "LGBM": "boosted_trees",
    "DecisionTree": "tree",
    "MLP": "network",
    "SV": "support_vectors",
    "Neighbors": "neighbours",
    "NB": "bayes",
    "LinearRegression": "least_squares",
    "Ridge": "linear",
    "Lasso": "linear",
}


def family(algorithm: str | None) -> str | None:
    return next((family for part, family in _FAMILIES.items() if part in (algorithm or "")), None)
