"""`device_agent sidecar`"""

import os
from typing import Annotated

from pydantic import SecretStr
from typer import Option

from device_agent._cli import options as shared
from device_agent._cli.output import plain, print_json
from device_agent._core import platform
from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings, load_settings
from device_agent._judging.background import SIDECAR_COMMAND, BackgroundSidecar
from device_agent._judging.client import SidecarClient
from device_agent._judging.options import check_models
from device_agent_protos.channels import is_on_this_host
from device_agent_protos.clock import Deadline
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.service_config import CONFIG_VARIABLE, ServiceConfig
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest, DescribeResponse

app = shared.new_app("Serve, list or stop the process that judges.")

_ANSWER_S = 5.0
_STOP_S = 40.0


@app.command()
def serve(
    listen: Annotated[str, Option("--listen", metavar="ADDRESS", help="HOST:PORT or unix:PATH.")],
    model: Annotated[
        list[str] | None,
        Option("--model", metavar="PROVIDER:NAME", help="A model to offer callers. Repeatable."),
    ] = None,
) -> None:
    """Run a sidecar in the foreground, for others to name with --sidecar."""
    settings = load_settings(models=model)
    check_models(settings)
    try:
        if not is_on_this_host(listen):
            raise UsageError(f"{listen} is beyond loopback, which needs TLS")
    except InvalidInputError as error:
        raise UsageError(f"--listen: {error}") from error
    config = ServiceConfig(
        listen=listen,
        token=settings.sidecar_token.get_secret_value() if settings.sidecar_token else None,
        models=settings.consented_models,
        cloud=settings.table("cloud", CloudConfig),
        cache_dir=settings.home / "cache",
    )
    platform.become(
        SIDECAR_COMMAND, environment={**os.environ, CONFIG_VARIABLE: config.model_dump_json()}
    )


@app.command()
def status(sidecar: shared.Sidecar = None, as_json: shared.Json = False) -> None:
    """List this user's background sidecars, or describe the one that --sidecar names."""
    settings = load_settings(sidecar=sidecar)
    named = [settings] if settings.sidecar else _background_sidecars(settings)
    for one in named:
        with SidecarClient(one) as client:
            description = client.describe(DescribeRequest(), Deadline.after(_ANSWER_S))
        _print_status(str(one.sidecar), description, as_json=as_json)
    if not named and not as_json:
        print("No sidecar is running; the next claim starts one.")


@app.command()
def stop() -> None:
    """Stop all of this user's background sidecars, once their calls in progress end."""
    running = BackgroundSidecar.all(load_settings().home)
    for background in running:
        background.ask_to_stop()
    deadline = Deadline.after(_STOP_S)
    for background in running:
        background.await_exit(deadline)
    print(f"Stopped {len(running)} sidecar{'' if len(running) == 1 else 's'}.")


def _background_sidecars(settings: Settings) -> list[Settings]:
    """Settings that name each one, so that asking it starts no other."""
    endpoints = (background.announced() for background in BackgroundSidecar.all(settings.home))
    return [
        Settings(sidecar=endpoint.address, sidecar_token=SecretStr(endpoint.token or ""))
        for endpoint in endpoints
        if endpoint
    ]


def _print_status(address: str, description: DescribeResponse, *, as_json: bool) -> None:
    facts = {
        "address": address,
        "version": description.version,
        "pid": description.pid,
        "uptime_s": round(description.uptime_s),
        "models": list(description.models),
    }
    if as_json:
        print_json(facts)
        return
    line = "running at {address}: version {version}, pid {pid}, up {uptime_s} s".format(**facts)
    offer = f", offering {', '.join(description.models)}" if description.models else ""
    print(plain(line + offer))
