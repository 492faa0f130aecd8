"""What a model's own process costs a turn: whybot as it is, beside a copy that holds the model itself."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import warnings
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from asking import Talk
from harness import heading, row
from installed import WHYBOT, Server, serving
from speed import with_forest
from speed_chat import USERS, hold, scripts

ROUNDS = 6
_WITHIN = """
from actions.versions import models
from whybot.cli import main
models.InProcess = lambda hosted: hosted.recipe().runner()
main()
"""
PROGRAMS = {"In whybot's process": [sys.executable, "-c", _WITHIN], "In its own": WHYBOT}


async def compare(servers: dict[str, Server]) -> None:
    new = scripts(next(iter(servers.values())))
    rates, alone = ({name: [] for name in servers} for _ in range(2))
    for place in range(ROUNDS + 1):
        loaded, single = new(96, 5), new(30, 5)
        for name, server in list(servers.items())[:: 1 if place % 2 else -1]:
            opener = partial(Talk.of, server.home)
            rate, times = (await hold(opener, loaded, USERS))[0], (await hold(opener, single, 1))[1]
            # The first round warms both up.
            if place:
                rates[name].append(rate)
                alone[name] += [one for turns in times for one in turns]
    heading("The model", f"Turns a second, {USERS} users", "Median turn, ms", "Mean turn, ms")
    for name in servers:
        row(name, median(rates[name]), median(alone[name]), sum(alone[name]) / len(alone[name]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with hmeq.csv")
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        first = with_forest(Path(folder), parser.parse_args().data.absolute(), "hmeq")
        folders = [first, shutil.copytree(first, Path(folder) / "copy")]
        pairs = zip(PROGRAMS.items(), folders, strict=True)
        asyncio.run(compare({name: stack.enter_context(serving(one, program)) for (name, program), one in pairs}))


if __name__ == "__main__":
    main()
