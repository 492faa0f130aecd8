"""Counterfactuals for declined cases: checked with the model itself, against exhaustive search, and against DiCE.

The gentlest way is held against the shortest first. That needs no DiCE, and times nothing.
"""

import contextlib
import io
import itertools
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import heading, pipeline, read, row, seconds, start
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from ciu_core import Explainer
from ciu_core.counterfactuals import Option

CASES = 40
PAIR_POINTS = 25
TASKS = {
    "german_credit": (
        "good",
        ["age", "personal_status_sex", "foreign_worker", "dependents", "credit_history", "purpose"],
    ),
    "hmeq": ("repaid", ["job", "reason", "derogatory_reports", "oldest_line_months"]),
}


def passes(model: Any, rows: list[dict[str, Any]]) -> Any:
    return model.predict(pd.DataFrame(rows)) == 1


def fewest_changes(model: Any, table: pd.DataFrame, case: pd.DataFrame, free: list[str]) -> int:
    """1 or 2, or else 3: every value in the table for one feature, and every pair of quantiles for two."""
    values = {name: np.unique(table[name].dropna()) for name in free}
    thinned = {
        name: np.unique(v[np.linspace(0, len(v) - 1, PAIR_POINTS).round().astype(int)]) for name, v in values.items()
    }
    for size, tried in ((1, values), (2, thinned)):
        grids = [
            pd.MultiIndex.from_product([tried[n] for n in names], names=names).to_frame(index=False)
            for names in itertools.combinations(free, size)
        ]
        rows = pd.concat([case.drop(columns=grid.columns).merge(grid, how="cross") for grid in grids])
        if (model.predict(rows[table.columns]) == 1).any():
            return size
    return 3


def fitted(folder: Path) -> Iterator[tuple[str, str, pd.DataFrame, Any, list[str]]]:
    """Each table with each model, and the features that stay fixed."""
    for source, (wanted, fixed) in TASKS.items():
        table, target = read(folder, source)
        for name, estimator in (
            ("random forest", RandomForestClassifier(random_state=0)),
            ("linear", LogisticRegression(max_iter=1000)),
        ):
            yield source, name, table, pipeline(estimator).fit(table, (target == wanted).astype(int)), fixed


def faults(model: Any, values: dict[str, Any], option: Option, fixed: list[str]) -> tuple[bool, bool]:
    """Whether an option is invalid, and whether it holds a needless change."""
    changed = {**values, **option.changes}
    valid, *spare = passes(model, [changed, *({**changed, name: values[name]} for name in option.changes)])
    return not valid or None in option.changes.values() or bool(set(option.changes) & set(fixed)), any(spare)


def gentlest(folder: Path) -> None:
    heading(
        "Table",
        "Model",
        "Cases",
        "Shortest: hardest step",
        "Gentlest: hardest step",
        "Gentler by a fifth",
        "Shortest: large",
        "Gentlest: large",
        "Gentlest: changes",
        "Invalid",
        "Needless",
        "Calls added, at most",
    )
    for source, name, table, model, fixed in fitted(folder):
        calls: list[int] = []
        counted = lambda rows: calls.append(1) or model.predict_proba(rows)  # noqa: B023, E731
        explainer, found, added = Explainer(counted, table, outcomes=["0", "1"]), [], 0
        for values in table[model.predict(table) == 0].sample(CASES, random_state=1).to_dict("records"):
            marks = [len(calls)]
            for is_asked in (False, True):
                options = explainer.counterfactuals(values, 1, fixed=fixed, gentlest=is_asked)
                marks.append(len(calls))
            added = max(added, int(np.diff(marks, 2)[0]))
            if options.gentlest:
                found.append((options[0], options.gentlest, *faults(model, values, options.gentlest, fixed)))
        short, gentle, invalid, needless = zip(*found, strict=True)
        row(
            source,
            name,
            f"{len(found)} of {CASES}",
            *(f"{np.mean([one.hardest for one in ways]):.2f}" for ways in (short, gentle)),
            sum(b.hardest <= 0.8 * a.hardest for a, b in zip(short, gentle, strict=True)),
            *(sum(bool(one.large) for one in ways) for ways in (short, gentle)),
            float(np.mean([len(one.changes) for one in gentle])),
            sum(invalid),
            sum(needless),
            added,
        )


def against_dice(folder: Path) -> None:
    import dice_ml

    heading(
        "Table",
        "Model",
        "Answered",
        "Invalid",
        "Needless",
        "Longer than exhaustive",
        "Changes",
        "Ours, ms",
        "DiCE answered",
        "DiCE changes",
        "DiCE, ms",
        "Times as fast",
    )
    for source, name, table, model, fixed in fitted(folder):
        free, complete = [one for one in table if one not in fixed], table.dropna()
        numbers = list(table.select_dtypes("number"))
        explainer = Explainer(model, table)
        plain = complete.astype(dict.fromkeys(complete.select_dtypes(exclude="number"), object))
        data = dice_ml.Data(
            dataframe=plain.assign(y=model.predict(complete)), continuous_features=numbers, outcome_name="y"
        )
        dice = dice_ml.Dice(data, dice_ml.Model(model=model, backend="sklearn"), method="random")
        declined = table[model.predict(table) == 0]
        # DiCE refuses a case with a gap, so the timed cases have none. The checks take cases with gaps too.
        timed = declined.dropna().sample(CASES, random_state=0)
        checked = pd.concat([timed, declined.sample(CASES, random_state=1)])
        explainer.counterfactuals(table.iloc[[0]])

        answered = invalid = needless = longer = 0
        for place in range(len(checked)):
            case = checked.iloc[[place]]
            options, values = explainer.counterfactuals(case, 1, fixed=fixed), case.to_dict("records")[0]
            answered += bool(options)
            for option in options:
                is_invalid, is_needless = faults(model, values, option, fixed)
                invalid, needless = invalid + is_invalid, needless + is_needless
            length = min(len(options[0].changes), 3) if options else 3
            longer += length > 1 and length > fewest_changes(model, table, case, free)

        ours, theirs, our_sizes, their_sizes = [], [], [], []
        for label in timed.index:
            case, found = plain.loc[[label]], []
            ours.append(seconds(lambda: found.extend(explainer.counterfactuals(case, 1, fixed=fixed))))  # noqa: B023
            our_sizes += [len(option.changes) for option in found[:1]]
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                theirs.append(seconds(ask_dice, dice, case, free, their_sizes))
        row(
            source,
            name,
            f"{answered} of {len(checked)}",
            invalid,
            needless,
            longer,
            float(np.mean(our_sizes)),
            1000 * float(np.median(ours)),
            f"{len(their_sizes)} of {CASES}",
            float(np.mean(their_sizes)),
            1000 * float(np.median(theirs)),
            f"{np.median(theirs) / np.median(ours):.1f} (in all: {sum(theirs) / sum(ours):.1f})",
        )


def ask_dice(dice: Any, case: pd.DataFrame, free: list[str], sizes: list[int]) -> None:
    """Add to `sizes` the number of changes in DiCE's shortest answer, if it has one."""
    from dice_ml.explainer_interfaces.explainer_base import UserConfigValidationException

    with contextlib.suppress(UserConfigValidationException):
        found = dice.generate_counterfactuals(case, total_CFs=3, desired_class=1, features_to_vary=free, random_seed=0)
        rows = found.cf_examples_list[0].final_cfs_df[case.columns]
        numbers = case.select_dtypes("number").columns
        changed = (~np.isclose(rows[numbers].astype(float), case[numbers], rtol=1e-5)).sum(axis=1)
        sizes.append(
            int(
                (
                    changed
                    + (rows.drop(columns=numbers).to_numpy() != case.drop(columns=numbers).to_numpy()).sum(axis=1)
                ).min()
            )
        )


def main() -> None:
    folder = start(__doc__) or sys.exit("this benchmark needs --data")
    gentlest(folder)
    if find_spec("dice_ml"):
        against_dice(folder)


if __name__ == "__main__":
    main()
