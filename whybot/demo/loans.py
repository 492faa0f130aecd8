"""A lender's applicants and models. All of it is generated: no real person or lender is behind it."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

AMOUNTS = ["income", "loan_amount", "savings"]
COUNTS = ["debt_to_income", "late_payments", "credit_history", "years_in_job"]
CHOICES = ["housing", "purpose"]

HOUSING = {"own": 0.4, "mortgage": 0.2, "rent": -0.15, "with family": -0.1}
PURPOSES = {"car": 0.1, "home improvement": 0.2, "education": 0.0, "paying off debts": -0.35}


def applicants(count: int, seed: int, late_payment_cost: float) -> pd.DataFrame:
    """Past applicants, and whether each repaid."""
    # This generator's numbers stay the same in every NumPy release.
    random = np.random.RandomState(seed)
    age = random.randint(19, 76, count)
    table = pd.DataFrame(
        {
            "income": random.lognormal(np.log(42_000), 0.35, count).clip(15_000, 120_000).round(-2).astype(int),
            "loan_amount": random.lognormal(np.log(12_000), 0.55, count).clip(2_000, 40_000).round(-2).astype(int),
            "debt_to_income": random.normal(33, 9, count).clip(8, 60).round().astype(int),
            "savings": random.lognormal(np.log(4_000), 1, count).clip(100, 50_000).round(-2),
            "late_payments": random.poisson(0.5, count).clip(0, 6),
            "credit_history": ((age - 18) * random.uniform(0.2, 0.7, count)).clip(0, 30).round().astype(int),
            "years_in_job": np.minimum(random.exponential(5, count), np.minimum(age - 18, 30)).astype(int),
            "housing": random.choice(list(HOUSING), count, p=[0.15, 0.35, 0.4, 0.1]),
            "purpose": random.choice(list(PURPOSES), count, p=[0.35, 0.3, 0.15, 0.2]),
            "age": age,
        }
    )
    odds = (
        1.9
        + 1.2 * np.log(table["income"] / 42_000)
        - 0.9 * np.log(table["loan_amount"] / 12_000)
        - 0.09 * (table["debt_to_income"] - 33)
        + 0.2 * np.log(table["savings"] / 4_000)
        - late_payment_cost * table["late_payments"]
        + 0.025 * (table["credit_history"] - 12)
        + 0.05 * (table["years_in_job"] - 4)
        + table["housing"].map(HOUSING)
        + table["purpose"].map(PURPOSES)
    )
    table["repaid"] = np.where(random.logistic(size=count) < odds, "yes", "no")
    table["savings"] = table["savings"].mask(random.uniform(size=count) < 0.06)
    return table


def scoring_model(past: pd.DataFrame) -> Pipeline:
    """The lender knows each applicant's age, but does not give it to the model."""
    amounts = make_pipeline(SimpleImputer(strategy="median"), FunctionTransformer(np.log1p), StandardScaler())
    columns = [
        ("amounts", amounts, AMOUNTS),
        ("counts", StandardScaler(), COUNTS),
        ("choices", OneHotEncoder(), CHOICES),
    ]
    model = make_pipeline(ColumnTransformer(columns), LogisticRegression(tol=1e-8, max_iter=1000))
    return model.fit(past.drop(columns=["repaid", "age"]), past["repaid"])
