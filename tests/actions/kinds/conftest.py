from functools import partial

import asking
import pytest


@pytest.fixture
def ask(home):
    """The deciders are those of examples.py, and the demo's."""
    return partial(asking.ask, home)
