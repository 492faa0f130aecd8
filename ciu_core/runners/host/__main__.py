"""Starts a model's process. It may be run by a Python too old for the rest, and must get far enough to say so."""

import gc
import os
import sys
import types
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path


def _end_with_whybot(lifeline: int) -> None:
    """whybot holds the other end of this pipe. When that closes the kernel kills this process and its own children,
    also in the midst of native code, where no thread of ours would get to run."""
    import fcntl
    import signal

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
    # This is F_SETSIG, which Python names only from 3.9.
    fcntl.fcntl(lifeline, 10, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    os.set_inheritable(lifeline, False)


def main() -> None:
    if sys.platform == "linux":
        _end_with_whybot(int(sys.argv[1]))
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("whybot needs it to be Python 3.9 or later")
    here = Path(__file__).parent
    sys.path[:] = [one for one in sys.path if Path(one) != here]
    lacking = [name for name in ("numpy", "pandas") if not find_spec(name)]
    if lacking:
        sys.exit("whybot needs " + " and ".join(lacking) + " there, to hand the model its tables")
    # The package, without its front door and all that that imports, and without the packages that lie beside it.
    package = sys.modules["ciu_core"] = types.ModuleType("ciu_core")
    package.__path__ = [str(here.parents[1])]
    # Until the model is loaded: collecting takes a fifth of the imports, and finds nothing.
    gc.disable()
    import_module("ciu_core.runners.host.serving").serve()


if __name__ == "__main__":
    main()
