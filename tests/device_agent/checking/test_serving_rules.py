import pytest

from device_agent._checking.serving_rules import check_safe_to_serve, tls_from
from device_agent._core.errors import UsageError
from device_agent_protos.service_config import ServiceConfig, Tls
from tests.support.certificates import write_certificates

TLS = Tls(cert="server.pem", key="server.key")
MUTUAL_TLS = Tls(cert="server.pem", key="server.key", client_ca="ca.pem")


def config(listen="0.0.0.0:50051", **fields):
    return ServiceConfig(listen=listen, cache_dir="cache", **fields)


@pytest.mark.parametrize(
    ("fields", "missing"),
    [
        ({}, "needs TLS .* and a token"),
        ({"listen": "[::]:50051"}, "needs TLS"),
        ({"token": "secret"}, r"needs TLS \(--tls-cert and --tls-key\);"),
        ({"tls": TLS}, "needs a token"),
    ],
)
def test_beyond_loopback_it_says_what_is_missing_unless_told(fields, missing):
    with pytest.raises(UsageError, match=missing) as refusal:
        check_safe_to_serve(config(**fields), insecure=False)
    assert refusal.value.exit_code == 2
    assert check_safe_to_serve(config(**fields), insecure=True) is None


@pytest.mark.parametrize(
    "fields",
    [
        {"listen": "127.0.0.1:0"},
        {"listen": "unix:/run/judge.sock"},
        {"tls": TLS, "token": "secret"},
        {"tls": MUTUAL_TLS},
    ],
)
def test_loopback_or_tls_with_a_credential_is_served(fields):
    assert check_safe_to_serve(config(**fields), insecure=False) is None


def test_a_key_of_another_certificate_is_named(tmp_path):
    write_certificates(tmp_path)
    with pytest.raises(UsageError, match=r"client\.key is not the unencrypted key"):
        tls_from(tmp_path / "server.pem", tmp_path / "client.key", None)
