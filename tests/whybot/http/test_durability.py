import itertools
import random
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import forked
import httpx
from databases import variables_of
from examples import EXAM, marks

from db import OPERATOR, Search
from whybot.home import Home
from whybot.onboarding import registry

KILLS, WRITERS, BATCH = 20, 3, 20


def test_no_acknowledged_decision_is_lost_or_doubled_by_twenty_kills(empty_home, assistant, tmp_path):
    (tmp_path / "exam.py").write_text("def predict(table): return 2 * table['maths'] + table['essay']")
    EXAM.to_csv(tmp_path / "exam.csv", index=False)
    (tmp_path / "exam.yaml").write_text("{name: exam, model: exam.py, data: exam.csv}")
    registry.add(empty_home.log, tmp_path / "exam.yaml")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    headers = {"Authorization": f"Bearer {empty_home.log.credentials.new_key('ingest')}"}
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=30, trust_env=False)
    acknowledged, cut_off, is_done, is_taking = [], Counter(), Event(), Event()

    def write(writer):
        """Each batch is sent until it is acknowledged, as a client would."""
        for number in itertools.count():
            batch = [marks(f"{writer}/{number}/{n}", number % 11, n) for n in range(BATCH)]
            while not is_done.wait(0.005):
                try:
                    with suppress(httpx.ConnectError):
                        reply = http.post("/api/decisions", json={"decider": "exam", "decisions": batch})
                        acknowledged.extend(reply.raise_for_status().json()["decision_ids"])
                        is_taking.set()
                        break
                    is_done.wait(0.1)
                except httpx.TransportError:
                    cut_off[writer] += 1
            else:
                return

    draw = random.Random(0)
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(write, writer) for writer in range(WRITERS)]
        try:
            for _ in range(KILLS):
                server = forked.start(variables_of(empty_home), "serve", "--port", port, streams=tmp_path)
                try:
                    time.sleep(0.1)
                    is_taking.clear()
                    assert is_taking.wait(60)
                    time.sleep(draw.uniform(0, 0.2))
                finally:
                    server.kill()
                    server.join()
        finally:
            is_done.set()
    assert [one.result() for one in writers] == [None] * WRITERS
    found = empty_home.log.decisions.search(OPERATOR, "exam", Search(), 0, 10**6)
    logged = Counter(one.decision_id for one in empty_home.log.decisions.latest(OPERATOR, "exam", 10**6))
    assert (set(acknowledged) - set(logged), set(logged.values()), found.total) == (set(), {1}, len(logged))
    assert set(Counter(id_.rpartition("/")[0] for id_ in logged).values()) == {BATCH}
    assert cut_off.total() >= KILLS / 2, "the kills should land while batches are under way"
    assert empty_home.log.storage.damage() is None


def test_two_replicas_take_alternate_turns_with_only_the_database_in_common(server, start_server, tmp_path):
    address = server.home.database_url or f"sqlite:///{server.home.log.storage.file}"
    with start_server(Home(tmp_path / "other", address), variables={"WHYBOT_STORE_REASONS": "true"}) as twin:
        token, about, answers = server.token("demo-loans", "1042"), {}, []
        questions = ["what was the goal", "why?", "why?", "what if I borrow 12k", "and 15?"]
        for replica, text in zip(itertools.cycle([server, twin]), questions):
            answers.append(replica.client(token).post("/api/chat", json={"text": text, **about}).json())
            about = {"conversation": answers[-1]["conversation"]}
        assert [one["facts"]["wider_goal"]["name"] for one in answers[1:3]] == ["protect_customers", "trusted_lender"]
        assert answers[-1]["facts"]["changes"] == {"loan_amount": 15_000}

        keys = [one.key("ingest") for one in (server, twin)] * 3
        with ThreadPoolExecutor(len(keys)) as pool:
            batch = {"decider": "exam", "decisions": [marks(f"twin{n}", 1, 1) for n in range(50)] + [marks(None, 1, 1)]}
            replies = [one.json() for one in pool.map(lambda key: key.post("/api/decisions", json=batch), keys)]
        assert sorted(one["added"] for one in replies) == [1] * 5 + [51]
        assert len({one["decision_ids"][-1] for one in replies}) == 6

        deadline = time.monotonic() + 60
        while not server.home.log.reasons.of(server.home.decision("cards", "C1")) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert server.home.log.reasons.of(server.home.decision("cards", "C1")).content["reasons"]
    assert {path.name for path in twin.home.folder.iterdir()} == {"address", "rasa.log"}
