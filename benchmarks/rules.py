"""On the census table: how well short rules imitate a model that never sees sex, and what stands in for sex."""

from harness import heading, pipeline, read, row, start
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from ciu_core import Explainer, audit, whole

MODELS = {
    "logistic": LogisticRegression(max_iter=1000),
    "gradient boosting": GradientBoostingClassifier(random_state=0),
    "histogram boosting": HistGradientBoostingClassifier(random_state=0),
    "random forest, leaves of 5": RandomForestClassifier(min_samples_leaf=5, random_state=0),
    "random forest, fully grown": RandomForestClassifier(random_state=0),
}


def main() -> None:
    folder = start(__doc__)
    if folder is None:
        raise SystemExit("this needs --data, a folder with adult_sample.csv")
    table, income = read(folder, "adult_sample")
    known, new, known_income, _ = train_test_split(table, income, test_size=0.25, random_state=0)
    heading("Model", "Rules, with the last", "Agreement, as reported", "On rows new to both", "Commonest class")
    for name, estimator in MODELS.items():
        model = pipeline(estimator).fit(known.drop(columns="sex"), known_income)
        explainer = Explainer(model, known.drop(columns="sex"))
        (found,) = whole.rule_sets(explainer)
        space, rows = explainer.space.encode([explainer.space.read(one) for one in new.to_dict("records")])
        given = new.assign(given=found.otherwise)["given"]
        for rule in reversed(found.rules):
            given[
                [
                    all(fits)
                    for fits in zip(*(one.holds(space, rows) for one in (*rule.group, *rule.conditions)), strict=True)
                ]
            ] = rule.outcome
        predicted = model.predict(new.drop(columns="sex"))
        shares = (found.agreement, (given == predicted).mean(), (predicted == found.otherwise).mean())
        row(name, len(found.rules) + 1, *(f"{share:.1%}" for share in shares))
    print(
        "\nFor sex:", ", ".join(f"{one.feature} {one.strength:.2f}" for one in audit.stand_ins(explainer, known["sex"]))
    )


if __name__ == "__main__":
    main()
