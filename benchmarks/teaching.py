"""Reasons chosen to teach, against the top of the list, for a simulated listener. No person took part."""

import numpy as np
from harness import heading, pipeline, read, row, start
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split

from actions.explaining.reasons.ranking import LEAST_SHARE, MOST_REASONS
from ciu_core import Explainer
from ciu_core.teaching import Listener, teach

CASES = 300


def main() -> None:
    folder = start(__doc__)
    if folder is None:
        raise SystemExit("this needs --data")
    heading("Table", "Facts, taught", "Facts, top four", "Belief, taught", "As many from the top", "Top four")
    for name in ("german_credit", "hmeq", "adult_sample", "titanic"):
        table, target = read(folder, name)
        ours, theirs, known, _ = train_test_split(table, target, test_size=0.5, random_state=0)
        model = pipeline(HistGradientBoostingClassifier(random_state=0)).fit(ours, known)
        # The listener that is measured has seen other rows than the one that the choice is made for.
        explainer, other = (
            Explainer(model, ours),
            Explainer(model, theirs.iloc[CASES:] if len(theirs) > 2 * CASES else theirs),
        )
        assumed, listener, results = Listener.of(explainer), Listener.of(other), []
        for case in theirs.iloc[:CASES].to_dict("records"):
            explanation = explainer.survey(case).explain(jointly=True, unmasked=False)
            least = LEAST_SHARE * abs(explanation.features[0].push)
            pushes = {one.name: one.push for one in explanation.features if one.push > least}
            facts = {feature: explanation[feature].value for feature in pushes}
            sides = explanation.outcome, next(one for one in explainer.rule.outcomes if one != explanation.outcome)
            taught = teach(pushes, assumed.evidence(explainer, facts, *sides), MOST_REASONS)
            heard, top = listener.evidence(other, facts, *sides), list(pushes)
            told = (taught, top[: len(taught)], top[:MOST_REASONS])
            results.append([len(taught), len(told[2]), *(expit(sum(heard[one] for one in some)) for some in told)])
        means = np.mean(results, axis=0)
        row(name, *(f"{one:.2f}" for one in means[:2]), *(f"{one:.1%}" for one in means[2:]))


if __name__ == "__main__":
    main()
