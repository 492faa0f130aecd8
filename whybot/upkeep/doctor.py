"""Checks on an installation, each with what to do if it fails. They change nothing."""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import httpx

from actions.versions.processes.deadlines import within
from ciu_core import ModelError
from db import OPERATOR, LogError, Search, Version
from whybot.console import counted
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.rasa.assistant import is_trained
from whybot.rasa.own_examples import own_examples
from whybot.upkeep import repairing
from whybot.upkeep.template_fit import Copies

REPLAYED, MOST_LISTED = 20, 1000
LEAST_FREE_BYTES = 2**30
# Loading a large model may take several times as long as a question is given.
LOAD_ALLOWANCE = 5

Level = Literal["ok", "note", "FAIL"]
Result = tuple[Level, str]


@dataclass(frozen=True)
class Finding:
    about: str
    level: Level
    text: str


def findings(home: Home) -> Iterator[Finding]:
    yield (log := _checked("Log", partial(_log, home)))
    if log.level != "FAIL":
        for version in home.log.versions.all():
            about = f"{version.decider}, version {version.number}"
            model = _checked(about, partial(_model, home, version))
            outcomes = (
                _checked(about, partial(_outcomes, home, version)) if home.deciders.is_loaded(version.id) else model
            )
            # Wrong outcomes are also why a replay differs, and the advice for that would mislead.
            yield from (
                [outcomes] if outcomes.level == "FAIL" else dict.fromkeys([model, outcomes if outcomes.text else model])
            )
        yield _checked("Reasons", partial(_reasons, home))
    checks = {"Disk": _disk, "Templates": _templates, "Assistant": _assistant, "Server": _server}
    yield from (_checked(about, partial(check, home)) for about, check in checks.items())


def _checked(about: str, check: Callable[[], Result]) -> Finding:
    try:
        return Finding(about, *check())
    except (WhybotError, LogError, ModelError, OSError) as error:
        return Finding(about, "FAIL", str(error))


def _log(home: Home) -> Result:
    log = home.existing_log
    if damage := log.storage.damage():
        return "FAIL", f"the file is damaged ({damage}); restore a backup into a new home"
    if (file := log.storage.file) and os.name == "posix" and file.stat().st_mode & file.parent.stat().st_mode & 0o044:
        return "FAIL", f"others can read it: chmod 600 {file}"
    names = log.versions.newest_ids(OPERATOR)
    total = sum(log.decisions.search(OPERATOR, name, Search(), 0, 0).total for name in names)
    held = f"{file or 'PostgreSQL'}, with {counted(len(names), 'decider')} and {counted(total, 'decision')}"
    return ("ok", held) if names else ("note", f"{held}; start with `whybot init`")


def _model(home: Home, version: Version) -> Result:
    def replay() -> Result:
        home.deciders.get(version.id)
        latest = home.log.decisions.made_by(version, REPLAYED)
        cases = [home.as_subject(one) for one in latest if not home.log.decisions.replacement(OPERATOR, one)]
        odd = [one.decision.decision_id for one in cases if one.standing == "unreproduced"]
        if not odd:
            return "ok", f"it loads, and gives the logged result for the last {len(latest)}" if latest else "it loads"
        found = f"it does not give the logged result for {len(odd)} of the last {len(latest)}, such as {odd[0]}"
        advice = "check what was logged as `decision`, any cutoff, and the versions of the model's libraries"
        return "FAIL" if len(odd) > len(latest) / 2 else "note", f"{found}; {advice}"

    return asyncio.run(within(LOAD_ALLOWANCE * home.settings.timeout, replay))


def _outcomes(home: Home, version: Version) -> Result:
    found = repairing.examine(home, version, seconds=LOAD_ALLOWANCE * home.settings.timeout)
    command, among = f"`whybot repair {version.decider}`", "" if found.is_whole else f" of the first {found.examined:,}"
    if found.wrong:
        ids = ", ".join(one.decision_id for one in found.wrong[:MOST_LISTED]) + ", ..." * (
            len(found.wrong) > MOST_LISTED
        )
        problem = f"whybot computed the outcome of {counted(len(found.wrong), 'decision')}{among}"
        return "FAIL", f"{problem} and would now compute another; {command} amends them: {ids}"
    if not found.is_whole:
        return "note", f"there was time to check the outcomes{among}; {command} checks them all, and asks first"
    return ("note", doubt) if (doubt := repairing.doubt(home, version)) else ("ok", "")


def _reasons(home: Home) -> Result:
    lacking = {name: home.log.reasons.count_lacking(name) for name in home.log.versions.newest_ids(OPERATOR)}
    if listed := ", ".join(f"{count:,} of {name}" for name, count in lacking.items() if count):
        return "note", f"some decisions have none stored ({listed}); `whybot reasons NAME` makes them outlive the model"
    return "ok", "every decision has its reasons stored"


def _disk(home: Home) -> Result:
    free = shutil.disk_usage(next(one for one in (home.folder, *home.folder.parents) if one.exists())).free
    return "ok" if free >= LEAST_FREE_BYTES else "FAIL", f"{free / 2**30:.1f} GiB free"


def _templates(home: Home) -> Result:
    own = home.phraser.own_names
    if not own:
        return "ok", "the built-in ones"
    copies = Copies(home.folder / "templates")
    if misfits := list(copies.misfits()):
        return "FAIL", ". ".join(misfits)
    if copies.lack_requests:
        problem = "your parts/ask.j2 does not say what its questions mean, so they are read like typed ones"
        return "note", f"{problem}. Move it away, take a new copy with `whybot template parts/ask`, and edit that"
    return "ok", f"yours replace {', '.join(own)}"


def _assistant(home: Home) -> Result:
    own_examples(home.examples)
    if is_trained():
        return "ok", "it is trained"
    return "note", "it is yet to be trained, which `whybot prepare` or the next start does in about a minute"


def _server(home: Home) -> Result:
    if not home.known_address:
        return "note", "this home has not been served yet, and WHYBOT_URL is not set"
    try:
        status = httpx.get(f"{home.address}/readyz", timeout=home.settings.timeout, trust_env=False).status_code
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return "note", f"none answers at {home.address} ({error})"
    if status == httpx.codes.OK:
        return "ok", f"it answers at {home.address}"
    return "FAIL", f"{home.address}/readyz gives {status}; see the server's output, and {home.folder / 'rasa.log'}"
