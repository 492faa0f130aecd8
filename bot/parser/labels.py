"""What the parser's heads choose among. bot/training/README.md says what each label means."""

KINDS = (
    *("why", "goal", "motive", "mechanism", "timing", "why_not", "factor", "what_if", "how_to", "how_to_keep"),
    *("outcome", "confidence", "compare", "similar", "find", "overall", "performance", "data", "method", "fairness"),
    *("mistakes", "define", "contest", "review", "withdraw", "my_data", "context", "more", "brief"),
    *("mention", "name_value", "name_decision", "why_again", "pick", "affirm", "deny"),
    *("help", "greet", "thanks", "acknowledge", "goodbye", "upset", "out_of_scope", "foreign"),
)
FLAGS = (
    *("outcome", "value", "person", "machine", "close", "clear", "cause", "only", "mattered", "helped", "hurt"),
    *("adequate", "outweighs", "changed", "same", "right", "negated"),
    *("for", "against", "one", "all", "those", "also", "it", "other", "least", "together", "rules", "typical"),
    *("unusual", "drift", "details", "real", "share", "rank", "higher", "lower", "purpose"),
)
VALUES = ("to", "up", "down", "is", "not", "missing")
OUTCOMES = ("outcome", "no_outcome")
ROLES = ("", "name", *VALUES, *OUTCOMES, "id", "place", "count", "when", "context")
USES = ("ask", "if", "where", "or", "so", "fixed")
PLACES = ("first", "second", "third", "fourth", "fifth", "last", "previous", "next")
NO_COLUMNS = (
    *("good", "bad", *PLACES, "overridden", "review", "model", "cutoff", "rules", "details", "score"),
    *("importance", "utility", "favourable", "influence", "ciu", "typical", "concept", "feature", "counterfactual"),
)
TRAITS = ("age", "sex", "race", "religion", "disability", "nationality")
SENSES = ("", *NO_COLUMNS, *TRAITS)
