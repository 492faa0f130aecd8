"""whybot as its users get it: built, and installed away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def test_an_installed_copy_runs_the_demo(tmp_path, plain_home, start_server):
    uv, environment = find_uv_bin(), tmp_path / "venv"
    run(uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
    run(uv, "venv", "--quiet", "--no-project", "--python", sys.executable, environment)
    wheel = next(tmp_path.glob("*.whl"))
    run(uv, "pip", "install", "--quiet", "--python", environment, "-c", ROOT / "requirements-dev.txt", wheel)
    with start_server(plain_home, [environment / "bin/whybot", "demo"], cwd=tmp_path) as server:
        subject = server.client(server.printed.split("#token=")[1])
        assert "Debt-to-income ratio, 48%" in subject.post("/api/chat", json={"text": "why?"}).json()["text"]
        assert "<title>" in subject.get("/").text


@pytest.mark.skipif(not shutil.which("git") or not (ROOT / ".git").exists(), reason="this needs git and a clone")
def test_an_install_from_a_git_url_has_every_file_of_the_packages(tmp_path):
    install = [find_uv_bin(), "pip", "install", "--quiet", "--no-deps", "--python", sys.executable]
    run(*install, "--target", tmp_path, f"git+{ROOT.as_uri()}")
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", "actions", "bot", "ciu_core", "db", "whybot"]
    committed = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    assert "bot/domain.yml" in committed
    training = [one for one in committed if one.startswith("bot/training/")]
    assert [one for one in committed if not (tmp_path / one).exists()] == training
