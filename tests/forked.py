"""The `whybot` command in a process of its own, forked from one that has done the imports: most of a start."""

import multiprocessing
import os
import sys

from whybot.cli import main

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    ["whybot.cli", "whybot.service", "whybot.ingest.table_import", "whybot.onboarding.starter"]
)


def start(variables, *arguments, streams, cwd=None):
    """Standard input, output and error are the files 0, 1 and 2 in the folder `streams`."""
    process = _PROCESSES.Process(target=_run, args=(os.environ | variables, arguments, streams, cwd or streams))
    process.start()
    return process


def _run(variables, arguments, streams, cwd):
    os.environ.update(variables)
    os.chdir(cwd)
    for number in range(3):
        os.dup2(os.open(streams / str(number), os.O_RDWR | os.O_CREAT), number)
    sys.stdin, sys.argv = os.fdopen(0, closefd=False), ["whybot", *map(str, arguments)]
    main()
