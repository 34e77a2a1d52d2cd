"""The page under each of its carriers, with the example course."""

from contextlib import contextmanager

from tests.browser.jupyter import ROOT
from tests.browser.sites import example_site, static_host
from tests.browser.visiting import app, command

COURSE = ROOT / "binder/course.py"


@contextmanager
def server(folder):
    with app(command(), folder, "--with", str(COURSE)) as address:
        yield f"{address}/"


@contextmanager
def site(folder):
    with static_host(example_site()) as host:
        yield host.address


CARRIERS = {"app": server, "site": site}
"""Each takes an empty folder, and yields the address of the page, which ends in a slash."""
