"""A real sidecar process that holds the keys to a stand-in provider."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import grpc

from device_agent_protos.channels import Endpoint

TOKEN = "central-token-0123456789"
MODELS = ("openai:a", "openai:b")
_CONFIG = """
[cloud]
routing = "listed"
[cloud.models."openai:a"]
input_price = 1
[cloud.models."openai:b"]
input_price = 10
"""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def central_sidecar(provider, folder):
    """Gives its address. A call to model a costs 0.001, and one to b 0.01."""
    address = free_address()
    (folder / "device_agent.toml").write_text(_CONFIG)
    command = [Path(sys.executable).with_name("device_agent"), "sidecar", "serve"]
    command += ["--listen", address, *(f"--model={model}" for model in MODELS)]
    own = {"DEVICE_AGENT_HOME": str(folder), "DEVICE_AGENT_SIDECAR_TOKEN": TOKEN}
    environment = {**os.environ, **provider.environment, **own}
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            with Endpoint(address).open() as channel:
                grpc.channel_ready_future(channel).result(180)
            yield address
        finally:
            process.terminate()
