import pytest

from boardkit.links import addresses


@pytest.fixture(autouse=True)
def checkout(monkeypatch, tmp_path):
    """Whoever runs the tests may have cloned them from GitHub, or be on Binder."""
    monkeypatch.delenv("BINDER_REQUEST", raising=False)
    monkeypatch.setattr(addresses, "CHECKOUT", tmp_path)
    return tmp_path
