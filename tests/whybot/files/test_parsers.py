"""Whatever is written, the parsers of values and of specs give a result or a message."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from examples import CARDS_SPEC, SCORER, customers, every
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from ruamel.yaml import YAML

from actions.spec import Spec, SpecError
from actions.versions.decider import Decider
from actions.versions.models import model_of
from ciu_core import Feature, InputError, ModelError
from ciu_core.runners.function import Function
from whybot import demo
from whybot.errors import WhybotError
from whybot.files.yaml_file import YamlFile
from whybot.ingest.records import Record

SCALARS = st.none() | st.booleans() | st.integers(-(10**400), 10**400) | st.floats() | st.text(max_size=8)
NAMES = st.sampled_from(["debt", "ratio", "home", "age", "approved", "held", "repaid", "k", 0, 0.5, -1, 1e308])
ANYTHING = st.recursive(
    SCALARS | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES.map(str), inner, max_size=2),
    max_leaves=5,
)
FEATURES = [Feature.infer(name, column) for name, column in customers()[0].assign(flag=True).items()]

TABLE = every(debt=[1000, 9000], income=[10_000, 50_000], age=[17, 40], home=["owned", "rented"])
TABLE["ratio"] = 100 * TABLE["debt"] / TABLE["income"]
exec(SCORER, SCORERS := {})
SPEC = YAML(typ="safe").load(CARDS_SPEC) | {
    "goals": {"k": {"text": "t", "concepts": ["load"]}},
    "contexts": {"c": {"goal": "k", "concepts": {"load": ["debt", "ratio"]}}},
    "causes": [{"from": "age", "to": "income", "slope": 1}],
    "one_hot": {},
}


@settings(max_examples=400)
@given(st.sampled_from(FEATURES), ANYTHING)
def test_a_value_is_read_the_same_twice_or_is_refused(feature, value):
    with suppress(InputError):
        read = feature.read(value)
        assert feature.read(json.loads(json.dumps(read, allow_nan=False))) == read


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(list(Record.model_fields)), ANYTHING, max_size=2))
def test_a_record_is_whole_after_a_round_trip_or_is_refused(given_):
    with suppress(ValidationError):
        record = Record.model_validate(given_)
        assert Record.model_validate(record.model_dump(exclude={"inputs", "decision"})).subject_id == record.subject_id


def _slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _slots(node[key])


@settings(max_examples=400)
@given(st.data(), NAMES | ANYTHING)
def test_a_spec_with_any_value_anywhere_is_built_or_is_refused(data, value):
    spec = json.loads(json.dumps(SPEC))
    slots = [(node, key) for node, key in _slots(spec) if node is not spec or key != "model"]
    node, key = slots[data.draw(st.integers(0, len(slots) - 1))]
    node[key] = value
    with suppress(WhybotError, SpecError, InputError, ModelError):
        parsed = YamlFile(Path("spec.yaml"), json.dumps(spec)).parse(Spec)
        assert Decider(parsed, model_of(parsed, Function(SCORERS["repaid"])), TABLE).outline["features"]


LOANS = Path(demo.__file__).with_name("loans.yaml").read_text()[:1500]
MARKS = st.sampled_from(
    [*"{}[]:,&*!|>'\"%@`#?-\t\n ", "&a ", "*a", "!!int ", "!!set ", "<<: ", "2026-13-45", "? ", "---"]
)


@settings(max_examples=200)
@given(st.integers(0, len(LOANS)), st.lists(MARKS | st.text(max_size=2), min_size=1, max_size=3).map("".join))
def test_a_spec_with_a_slip_of_the_pen_is_read_or_is_refused_by_name(place, slip):
    try:
        assert YamlFile(Path("spec.yaml"), LOANS[:place] + slip + LOANS[place:]).parse(Spec).name
    except WhybotError as error:
        assert str(error).startswith("spec.yaml")  # noqa: PT017


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: " + "[" * 5000, "nested 32 deep at most"),
        (ALIASES, "500,000 values at most"),
        ("a: &a [*a]", "500,000 values at most"),
        ("#" * (2**21 + 1), "2 MiB at most"),
        ("name: 2026-13-45", "put it in quotes"),
    ],
    ids=["deep", "aliases", "circle", "long", "date"],
)
def test_a_spec_past_a_limit_is_refused(tmp_path, text, message):
    (tmp_path / "spec.yaml").write_text(text)
    with pytest.raises(WhybotError, match=message):
        YamlFile.read(tmp_path / "spec.yaml").parse(Spec)
