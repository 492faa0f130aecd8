import shutil
import signal
import sys
import time

import httpx
import psutil
import pytest

from whybot.rasa.assistant import bot_fingerprint
from whybot.rasa.cache import BOT, cached


def rasa_of(server):
    (child,) = [one for one in psutil.Process(server.process.pid).children() if "bot" in one.cmdline()]
    return child


def listening(process):
    return [one.laddr for one in process.net_connections() if one.status == psutil.CONN_LISTEN]


def has_ended(process):
    for _ in range(100):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


@pytest.mark.any_database
def test_rasa_and_the_actions_listen_on_loopback_and_refuse_strangers(server):
    ours, rasas = listening(psutil.Process(server.process.pid)), listening(rasa_of(server))
    assert {address.ip for address in ours + rasas} == {"127.0.0.1"}
    (actions,) = [address.port for address in ours if not server.home.address.endswith(f":{address.port}")]
    staff = server.key("staff")
    for port, path in ((actions, "/webhook"), (rasas[0].port, "/webhooks/whybot/turn")):
        assert staff.post(f"http://127.0.0.1:{port}{path}", json={}).status_code == 401
    for path in ("/webhooks/rest/webhook", "/model/parse"):
        assert httpx.post(f"http://127.0.0.1:{rasas[0].port}{path}", json={}, trust_env=False).status_code == 404
    assert staff.post("/webhook", json={}).status_code == 404
    assert rasa_of(server).environ()["RASA_TELEMETRY_ENABLED"] == "false"


@pytest.mark.any_database
def test_a_conversation_goes_on_after_rasa_dies(server):
    subject = server.subject("demo-loans", "1042")
    conversation = subject.post("/api/chat", json={"text": "what was the goal"}).json()["conversation"]
    rasa_of(server).kill()
    time.sleep(1.1)
    assert [subject.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    assert subject.post("/api/chat", json={"text": "why?", "conversation": conversation}).json()["kind"] == "motive"
    assert subject.post("/api/chat", json={"text": "did DTI matter"}).json()["facts"]["findings"]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_rasa_ends_with_whybot(plain_home, start_server, ending):
    with start_server(plain_home) as server:
        rasa = rasa_of(server)
        server.process.send_signal(ending)
        assert has_ended(rasa)


def test_only_a_change_in_bot_retrains(tmp_path):
    bot = shutil.copytree(BOT, tmp_path / "bot")
    (bot / "channel.cpython-310.pyc").write_text("compiled")
    (bot / "training/text/frames/why.txt").write_text("only we read this")
    assert bot_fingerprint(bot) == bot_fingerprint(BOT)
    (bot / "encoder/adapter.safetensors").write_text("another")
    assert bot_fingerprint(bot) != bot_fingerprint(BOT)


def test_a_build_that_was_cut_short_is_done_again_and_then_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("WHYBOT_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "result").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", interrupted, intact="result")
    cached("thing", lambda folder: (folder / "result").write_text("whole"), intact="result")
    assert (cached("thing", interrupted, intact="result") / "result").read_text() == "whole"


@pytest.mark.parametrize("python", [sys.executable, "/nowhere/python3.10", ""], ids=["too new", "missing", "none"])
def test_without_python_310_the_error_says_how_to_get_one(cli, plain_home, tmp_path, python):
    variables = {
        "WHYBOT_CACHE": str(tmp_path),
        "WHYBOT_RASA_PYTHON": python,
        "PATH": "",
        "UV_PYTHON_DOWNLOADS": "never",
    }
    done = cli(
        plain_home, "chat", check=False, variables={**variables, "UV_PYTHON_INSTALL_DIR": str(tmp_path / "none")}
    )
    assert done.returncode == 1
    assert "uv python install 3.10" in done.stderr
    assert "export WHYBOT_RASA_PYTHON=" in done.stderr
