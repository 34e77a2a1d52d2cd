import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

LONG = (
    "tests/lessons/",
    "tests/shared/",
    "tests/test_docs",
    "tests/audit/",
    "tests/classroom/",
    "tests/lab/",
)


def pytest_collection_modifyitems(items):
    """The long files start first, so that no worker is left with one when the others are done."""
    items.sort(key=lambda item: not item.nodeid.startswith(LONG))


def pytest_collection_finish():
    """The tests and the libraries are a large heap, which the collector need not walk."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
