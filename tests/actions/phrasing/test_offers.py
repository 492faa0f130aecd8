import re

import pytest

from actions.phrasing.environment import TEMPLATES


def offers(said):
    return {text: request.model_dump() for text, request in said.offers.items()}


def suggesting(*lines):
    return "Text.\n\n---\n" + "\n".join(lines)


@pytest.mark.parametrize(
    ("call", "text", "meaning"),
    [
        ("why_not()", "Why not admitted?", {"kind": "why_not", "outcome": "1"}),
        ("next_page()", "Show more", {"kind": "more"}),
        ("review()", "What happened to the review?", {"kind": "contest", "aspect": "status"}),
        ("other_context()", "Explain it in social terms", {"kind": "why", "context": "social"}),
        ("open('exam/low')", "Open decision #exam/low", {"kind": "outcome", "decision": "exam/low"}),
        ("what_if('maths')", "What if my maths were different?", {"kind": "what_if", "features": ["maths"]}),
        (
            "what_if('essay', 7)",
            "What if my essay *mark* were 70?",
            {"kind": "what_if", "changes": {"essay": {"to": 7}}},
        ),
        (
            "in_general('maths')",
            "How does maths affect the result in general?",
            {"kind": "factor", "features": ["maths"], "decision": ""},
        ),
    ],
)
def test_a_suggestion_comes_with_its_request(render, call, text, meaning):
    said = render(suggesting(f"{{{{ ask.{call} }}}}"))
    assert (said.suggestions, offers(said)) == ([text], {text: meaning})


def test_every_built_in_question_has_a_request(render):
    macros = re.findall(r"macro (\w+)\((\w*)", (TEMPLATES / "parts/ask.j2").read_text())
    arguments = {"context": "'social'", "other_ways": "['maths']"}
    calls = [
        f"{{{{ ask.{name}({arguments.get(name, repr('maths') if argument else '')}) }}}}"
        for name, argument in macros
        if name not in ("offer", "new", "once", "own")
    ]
    for start in range(0, len(calls), 7):
        said = render(suggesting(*calls[start : start + 7]))
        assert said.text == "Text."
        assert list(said.offers) == said.suggestions


def test_a_subject_with_the_good_result_is_not_offered_a_way_to_lose_it(render, admitted):
    said = render(suggesting("{{ ask.how_to() }}"), admitted)
    assert offers(said) == {"What would make it stronger?": {"kind": "how_to"}}


def test_words_of_ones_own_have_a_request_only_if_it_is_given(render):
    own = '{% call ask.offer("factor", features=["maths"]) %}\nWas it\nmy sums?\n{% endcall %}'
    said = render(suggesting(own, "Can I resit?", "{{ ask.why() }} And who decided?"))
    assert said.suggestions == ["Was it my sums?", "Can I resit?", "Why this decision? And who decided?"]
    assert offers(said) == {"Was it my sums?": {"kind": "factor", "features": ["maths"]}}


def test_a_question_that_was_answered_is_not_offered(render):
    said = render(suggesting("{{ ask.why() }}", "{{ ask.goal() }}"), answered=["why"])
    assert offers(said) == {"What was the goal?": {"kind": "goal"}}


def test_only_a_first_answer_says_that_it_is_automated(render):
    assert "automated assistant" in render("Text.", is_first=True).text
    assert render("Text.", is_first=False).text == "Text."


def test_a_copy_of_a_part_is_given_the_macros_that_it_lacks(render, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/ask.j2").write_text("{% macro help() %}Help!{% endmacro %}")
    said = render(suggesting("{{ ask.help() }}", '{% call ask.offer("goal") %}What for?{% endcall %}'))
    assert (said.suggestions, offers(said)) == (["Help!", "What for?"], {"What for?": {"kind": "goal"}})
