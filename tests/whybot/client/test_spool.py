"""The client against a stand-in for the network, which fails in ways that a real whybot cannot be made to."""

import json
import threading
import time
from functools import partial

import httpx
import pytest
from mock_slack import wait_for

from whybot import Client, WhybotError
from whybot.client import delivery, sender
from whybot.client.spool import Spool

AWAY = httpx.Response(503, json={"detail": "the decider's model does not run just now"})


class Network:
    def __init__(self):
        self.taken, self.requests = [], []
        self.trouble = lambda decider, ids: None

    def __call__(self, request):
        body = json.loads(request.content)
        ids = [one["decision_id"] for one in body["decisions"]]
        self.requests.append(ids)
        if response := self.trouble(body["decider"], ids):
            return response
        for place, one in enumerate(body["decisions"]):
            if one.get("amends") not in (None, *self.taken, *ids[:place]):
                return httpx.Response(422, json={"detail": "there is no such decision"})
        self.taken += ids
        return httpx.Response(200, json={"decision_ids": ids})

    def of(self, prefix):
        return [one for one in self.taken if one.startswith(prefix)]


@pytest.fixture
def network(monkeypatch):
    network = Network()
    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=httpx.MockTransport(network)))
    for name, seconds in {"FIRST_PAUSE_SECONDS": 0.02, "LONGEST_PAUSE_SECONDS": 0.2, "SLOW_SECONDS": 0.05}.items():
        monkeypatch.setattr(sender, name, seconds)
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 0.2)
    return network


@pytest.fixture
def connect(network, tmp_path):
    return partial(Client, "http://127.0.0.1:1", "key", spool=tmp_path)


def ids(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def record(client, *names):
    """A decision's first letter is its decider."""
    for name in names:
        client.record(name[0], {}, decision_id=name)


def waiting(folder):
    lines = [line for path in sorted(folder.glob("*/*.pending")) for line in path.read_text().splitlines()]
    return [json.loads(line)[2]["decision_id"] for line in lines]


def test_a_broken_decider_holds_up_no_other_and_keeps_its_order(network, connect, tmp_path):
    network.trouble = lambda decider, _: decider == "a" and AWAY
    with connect() as client:
        record(client, *(name for pair in zip(ids("a", 30), ids("b", 30), strict=True) for name in pair))
        client.record("a", {}, decision_id="a30", amends="a0")
        with pytest.raises(WhybotError, match=r"still waiting.*a: 503"):
            client.flush(1)
    assert (network.taken, waiting(tmp_path)) == (ids("b", 30), ids("a", 31))
    network.trouble = lambda *_: None
    with connect() as client:
        record(client, "a31")
        client.flush()
    assert network.taken == ids("b", 30) + ids("a", 32)
    wait_for(lambda: not list(tmp_path.glob("*/*")))


def test_a_decider_that_hangs_holds_up_no_other(network, connect):
    back = threading.Event()
    network.trouble = lambda decider, _: decider == "a" and not back.wait(30)
    with connect() as client:
        for number in range(3):
            record(client, f"a{number}", f"b{number}")
            wait_for(lambda last=f"b{number}": last in network.taken, 10)
        with pytest.raises(WhybotError, match="has not answered yet"):
            client.flush(0.1)
        back.set()
        client.flush()
    assert network.taken == ids("b", 3) + ids("a", 3)


def time_out():
    raise httpx.ReadTimeout("timed out")


@pytest.mark.parametrize(
    ("failure", "bad"),
    [
        (lambda: AWAY, {"a7"}),
        (lambda: AWAY, set(ids("a", 25)) - {"a0"}),
        (time_out, {"a0", "a20", "a39"}),
        (lambda: httpx.Response(413, text="a proxy's page"), {"a7"}),
    ],
)
def test_a_decision_that_keeps_failing_is_gone_around_and_kept_with_its_amendment(
    network, connect, tmp_path, failure, bad
):
    network.trouble = lambda _, sent: bad.intersection(sent) and failure()
    good, kept = [one for one in ids("a", 40) if one not in bad], [one for one in ids("a", 40) if one in bad]
    with connect() as client:
        record(client, *ids("a", 40))
        client.record("a", {}, decision_id="amendment", amends=kept[0])
        wait_for(lambda: len(network.taken) == len(good))
        record(client, "a40")
        wait_for(lambda: "a40" in network.taken)
        with pytest.raises(WhybotError, match="still waiting"):
            client.flush(0.3)
        assert (network.taken, waiting(tmp_path)) == ([*good, "a40"], [*kept, "amendment"])
        network.trouble = lambda *_: None
        client.flush()
    assert sorted(network.taken) == sorted([*ids("a", 41), "amendment"])
    assert not list(tmp_path.glob("*/rejected.jsonl"))


def test_one_that_can_pass_again_does_not_wait_for_those_that_cannot(network, connect):
    bad = set(ids("a", 4))
    network.trouble = lambda _, sent: bad.intersection(sent) and AWAY
    with connect() as client:
        record(client, *ids("a", 5))
        wait_for(lambda: network.taken)
        bad.remove("a3")
        wait_for(lambda: network.taken == ["a4", "a3"])


def test_clients_that_live_for_a_moment_get_around_it_too(network, connect, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_PER_SECOND", 0)
    network.trouble = lambda _, sent: "a0" in sent and AWAY
    for name in ids("a", 2):
        with connect() as client:
            record(client, name)
        time.sleep(delivery.PATIENCE_SECONDS)
    assert network.taken == ["a1"]


def test_a_short_failure_changes_no_order(network, connect, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 60)
    network.trouble = lambda *_: len(network.requests) % 4 and AWAY
    with connect() as client:
        record(client, *ids("a", 5))
        client.flush()
    assert network.taken == ids("a", 5)


def test_a_decider_that_times_out_is_given_longer_before_its_order_changes(network, connect):
    network.trouble = lambda *_: len(network.requests) < 6 and (time.sleep(0.15) or time_out())
    with connect() as client:
        record(client, *ids("a", 9))
        client.flush()
    assert network.taken == ids("a", 9)


def test_clients_that_share_a_spool_send_each_decision_once_and_in_order(network, connect):
    network.trouble = lambda *_: time.sleep(0.01)
    with connect() as one, connect() as other, connect() as third:
        for number in range(30):
            for client, prefix in [(one, "ax"), (other, "ay"), (third, "b")]:
                record(client, f"{prefix}{number}")
            time.sleep(0.01)
        for client in (one, other, third):
            client.flush()
    assert [network.of(prefix) for prefix in ("ax", "ay", "b")] == [ids(prefix, 30) for prefix in ("ax", "ay", "b")]


def test_an_amendment_waits_for_what_another_process_has_yet_to_send(network, connect, tmp_path):
    rejected = []
    with connect(on_rejected=rejected.append) as client:
        elsewhere = Spool(next(tmp_path.iterdir()))
        elsewhere.add(b'["a", null, {"decision_id": "a0"}]')
        for name, amends in [("a1", "a0"), ("a2", "unknown"), ("a3", "a4"), ("a4", "a3")]:
            client.record("a", {}, decision_id=name, amends=amends)
        with pytest.raises(WhybotError, match="a1 waits for the one that it amends"):
            client.flush(1)
        elsewhere.seal_all()
        client.flush()
    assert (network.taken, [one.decision["decision_id"] for one in rejected]) == (["a0", "a1"], ["a2", "a3", "a4"])


def test_a_file_of_the_first_release_is_sent_decider_by_decider(network, connect, tmp_path):
    network.trouble = lambda decider, _: decider == "a" and AWAY
    connect().close()
    lines = [json.dumps([name[0], None, {"decision_id": name, "inputs": {}}]) for name in ("a0", "b0", "a1", "b1")]
    (next(tmp_path.iterdir()) / f"{1:020}-{'0' * 32}.pending").write_text("\n".join([*lines, "damaged", '["b", nu']))
    rejected = []
    with connect(on_rejected=rejected.append) as client:
        client.flush()
    assert (network.taken, [one.decision for one in rejected]) == (ids("b", 2), [{"line": "damaged"}])
    wait_for(lambda: waiting(tmp_path) == ["a0", "a1"])
