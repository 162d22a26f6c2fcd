"""Why a sidecar could not be reached, from what gRPC says of the failed connection."""

import re

from device_agent_protos.channels import Endpoint

_TLS_FAULTS = {
    "WRONG_VERSION_NUMBER": "TLS is on here, but it does not speak TLS; serve it with --tls-cert",
    "certificate has expired": "its TLS certificate has expired",
    "not yet valid": "its TLS certificate is not valid yet; check both hosts' clocks",
    "CERTIFICATE_VERIFY_FAILED": (
        "its TLS certificate is not trusted; set {prefix}ca to the authority that signed it"
    ),
    "Hostname Verification": "its TLS certificate is for another name; use the name that it holds",
    "create security handshaker": "{prefix}key is not the key of {prefix}cert, or one is damaged",
}
# A server that dislikes the caller's side of TLS hangs up, and gives no reason.
_HUNG_UP = re.compile(r"failing;.*(Socket closed|reset by peer|Connection reset|Broken pipe)")
_PREAMBLE = re.compile(r".*last error: \w+: \S+: |: OK$")


def why_unreachable(details: str, endpoint: Endpoint, *, prefix: str = "") -> str:
    """Say it in words. `prefix` starts the names of the settings `tls`, `ca`, `cert` and `key`."""
    fault = next((text for sign, text in _TLS_FAULTS.items() if sign in details), None)
    if fault is None and _HUNG_UP.search(details) and not endpoint.address.startswith("unix:"):
        fault = _why_it_hung_up(endpoint)
    return fault.format(prefix=prefix) if fault else _PREAMBLE.sub("", details)


def _why_it_hung_up(endpoint: Endpoint) -> str:
    if endpoint.cert:
        return "it hung up; its --client-ca may not have signed {prefix}cert"
    if endpoint.tls or endpoint.ca:
        return "it hung up; if it wants a client certificate, set {prefix}cert and {prefix}key"
    return "it hung up; if it speaks TLS, set {prefix}ca or {prefix}tls"
