"""The loan decider in three versions, and a log in which some people applied more than once."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import joblib

from db import NotFoundError
from whybot.demo.loans import applicants, scoring_model
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

NAME = "demo-loans"

# Each version's cutoff, what a late payment cost in its training data, and the ids of its decisions.
_VERSIONS = [(0.6, 0.3, range(1001, 1011)), (0.7, 0.3, range(1011, 1016)), (0.7, 0.7, range(1016, 1061))]

_USUAL: dict[str, Any] = {
    "income": 42_000,
    "loan_amount": 12_000,
    "debt_to_income": 33,
    "savings": 4_000,
    "late_payments": 0,
}
_USUAL |= {"credit_history": 12, "years_in_job": 4, "housing": "rent", "purpose": "car"}
_STRETCHED = _USUAL | {"income": 31_000, "loan_amount": 16_000, "debt_to_income": 39}
_OFTEN_LATE = _USUAL | {"late_payments": 3, "debt_to_income": 31}
_LONG_IN_JOB = _USUAL | {"loan_amount": 18_000, "late_payments": 1, "years_in_job": 9}
_OVERSTRETCHED = {"income": 17_000, "loan_amount": 36_000, "debt_to_income": 57, "late_payments": 4, "savings": 300}

_STORIES: dict[int, dict[str, Any]] = {
    1003: {"subject_id": "c-1003", "inputs": _STRETCHED},
    1012: {"subject_id": "c-1003", "inputs": _STRETCHED},
    1013: {"subject_id": "c-1013", "inputs": _OFTEN_LATE},
    1020: {"subject_id": "c-1013", "inputs": _OFTEN_LATE},
    1017: {"subject_id": "c-1017", "inputs": _LONG_IN_JOB | {"debt_to_income": 29, "savings": 4_500}},
    1042: {"subject_id": "c-1017", "inputs": _LONG_IN_JOB | {"debt_to_income": 48}},
    1050: {"inputs": _STRETCHED, "decision": "approved", "decided_by": "a senior underwriter"},
    1051: {"inputs": _USUAL | _OVERSTRETCHED},
    1052: {"inputs": _USUAL | {"savings": None}, "trigger": "the applicant asked for a top-up"},
}


def install(home: Home, folder: Path) -> None:
    spec = Path(__file__).with_name("loans.yaml").read_text(encoding="utf-8")
    newcomers = applicants(60, seed=3, late_payment_cost=0).to_dict("records")
    for number, (cutoff, late_payment_cost, ids) in enumerate(_VERSIONS, 1):
        try:
            version = home.log.versions.find(NAME, number)
        except NotFoundError:
            past = applicants(8000, seed=1, late_payment_cost=late_payment_cost)
            past.to_csv(folder / "applicants.csv", index=False)
            applicants(2000, seed=2, late_payment_cost=late_payment_cost).to_csv(folder / "held_out.csv", index=False)
            joblib.dump(scoring_model(past), folder / "loans.joblib")
            (folder / "loans.yaml").write_text(spec.replace("at_least: 0.7", f"at_least: {cutoff}"), encoding="utf-8")
            version, _ = registry.add(home.log, folder / "loans.yaml")
        usual = [
            {"decision_id": n, "subject_id": f"c-{n}", "decided_at": _day(n), "inputs": newcomers[n - 1001]}
            for n in ids
        ]
        record(
            home,
            NAME,
            [Record.model_validate(one | _STORIES.get(n, {})) for n, one in zip(ids, usual, strict=True)],
            version.number,
        )


def _day(decision: int) -> datetime:
    return datetime(2026, 1, 8, 10) + timedelta(days=5 * (decision - 1017))
