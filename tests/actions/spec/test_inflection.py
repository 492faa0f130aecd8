import pytest

from actions.spec.inflection import article, plural, singular


@pytest.mark.parametrize(("noun", "many"), [("Policy", "Policies"), ("request for credit", "requests for credit")])
def test_an_operators_noun_has_its_plural(noun, many):
    assert (plural(noun, 1), plural(noun, 0)) == (noun, many)


def test_only_a_unit_that_is_a_plural_word_changes_after_one():
    units = ["inches", "feet", "celsius", "ms", "percent"]
    assert list(map(singular, units)) == ["inch", "foot", "celsius", "ms", "percent"]


def test_the_article_goes_by_the_sound():
    assert list(map(article, ["episode", "unit", "hourly rate"])) == ["an", "a", "an"]
