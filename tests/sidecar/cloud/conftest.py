from functools import partial

import pytest

from tests.support.cloud import Bench
from tests.support.providers import ProviderServer
from tests.support.services import central_sidecar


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


@pytest.fixture(scope="session")
def central(tmp_path_factory):
    """A stand-in provider, and the address of a real sidecar that holds its key."""
    folder = tmp_path_factory.mktemp("central")
    with ProviderServer() as provider, central_sidecar(provider, folder) as address:
        yield provider, address
