from functools import partial

import pytest

from tests.support.cloud import Bench
from tests.support.providers import ProviderServer


@pytest.fixture
def provider(monkeypatch):
    with ProviderServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def bench(tmp_path, provider):
    """Makes a cloud tier whose models are all served by `provider`."""
    return partial(Bench, tmp_path)
