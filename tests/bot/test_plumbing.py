import pytest

from bot.channel import as_plain_text
from bot.component import ranked
from bot.encoder import pretrained
from bot.shelf import KEPT_VERSIONS, Shelf


@pytest.mark.parametrize("text", ["/restart", " \t/restart", "/ /restart", "\u00a0/restart"])
def test_no_message_reaches_rasa_with_a_leading_slash(text):
    assert as_plain_text(text) == "restart"


def test_the_shelf_forgets_the_vocabulary_that_was_used_longest_ago():
    shelf = Shelf()
    for number in range(KEPT_VERSIONS + 1):
        shelf.put(str(number), {"features": {f"x{number}": []}})
    assert [one.name for one in shelf.take(["0", "2"]).entries] == ["x0", "x2"]
    assert "0" in shelf
    assert "1" not in shelf


def test_kinds_that_are_alike_pool_their_chances():
    ranking = ranked([("factor", 0.4), ("why_not", 0.35), ("why", 0.25)], [["why", "why_not"]])
    assert [(one["name"], one["confidence"]) for one in ranking] == [("why_not", 0.6), ("factor", 0.4)]


@pytest.mark.parametrize(("files", "problem"), [([], "there is no"), (pretrained.DIGESTS, "is another file")])
def test_no_other_encoder_is_taken(tmp_path, monkeypatch, files, problem):
    for name in files:
        (tmp_path / name).write_text("{}")
    monkeypatch.setenv("WHYBOT_ENCODER", str(tmp_path))
    with pytest.raises(pretrained.EncoderError, match=f"can only name .*{pretrained.NAME}.*{problem}"):
        pretrained.fetch()
