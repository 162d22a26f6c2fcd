"""Each way that TLS can be mismatched, against a real gRPC server."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from device_agent._checking import client
from device_agent._core.errors import SidecarError
from device_agent._core.settings import Settings
from device_agent_protos.clock import SYSTEM_CLOCK, Deadline
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest
from tests.support.certificates import write_certificates
from tests.support.cloud import Bench


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Two authorities' files. The server has those in `ours`."""
    folder = tmp_path_factory.mktemp("certificates")
    for name in ("ours", "other"):
        (folder / name).mkdir()
        write_certificates(folder / name)
    return folder


@pytest.fixture(scope="module")
def addresses(files):
    def secure(name, client_ca=None):
        pair = [(files / f"ours/{name}.{ending}").read_bytes() for ending in ("key", "pem")]
        credentials = grpc.ssl_server_credentials([pair], client_ca, bool(client_ca))
        return server.add_secure_port("127.0.0.1:0", credentials)

    server = grpc.server(ThreadPoolExecutor(1))
    ports = {
        "plain": server.add_insecure_port("127.0.0.1:0"),
        "tls": secure("server"),
        "misnamed": secure("client"),
        "mutual": secure("server", (files / "ours/ca.pem").read_bytes()),
    }
    server.start()
    yield {kind: f"127.0.0.1:{port}" for kind, port in ports.items()}
    server.stop(0).wait()


TRUSTING = {"ca": "ours/ca.pem"}


@pytest.mark.parametrize(
    ("kind", "given", "said"),
    [
        ("tls", {}, "if it speaks TLS, set sidecar_ca or sidecar_tls"),
        ("plain", TRUSTING, "it does not speak TLS"),
        ("tls", {"ca": "other/ca.pem"}, "not trusted; set sidecar_ca"),
        ("misnamed", TRUSTING, "for another name"),
        ("mutual", TRUSTING, "wants a client certificate, set sidecar_cert"),
        ("mutual", TRUSTING | {"cert": "other/client.pem", "key": "other/client.key"}, "signed"),
        ("mutual", TRUSTING | {"cert": "ours/client.pem", "key": "other/client.key"}, "the key of"),
    ],
)
def test_a_tls_mismatch_is_named(addresses, files, monkeypatch, kind, given, said):
    monkeypatch.setattr(client, "_MAX_CONNECTION_FAILURES", 1)
    credentials = {f"sidecar_{name}": files / path for name, path in given.items()}
    with (
        client.SidecarClient(Settings(sidecar=addresses[kind], **credentials)) as sidecar,
        pytest.raises(SidecarError, match=said),
    ):
        sidecar.describe(DescribeRequest(), Deadline.after(60))


def test_a_forwarding_sidecar_names_it_too(addresses, tmp_path):
    bench = Bench(tmp_path, f"sidecar:{addresses['tls']}", clock=SYSTEM_CLOCK)
    reason = bench.judge(strategy={"max_attempts": 1}).reason
    assert "if it speaks TLS, set the model's ca or the model's tls" in reason
