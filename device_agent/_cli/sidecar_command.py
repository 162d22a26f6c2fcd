"""`device_agent sidecar`"""

import logging
import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import SecretStr
from typer import Option

from device_agent._checking.background import SIDECAR_COMMAND, BackgroundSidecar
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_models
from device_agent._checking.serving_rules import check_safe_to_serve, tls_from
from device_agent._cli import options as shared
from device_agent._cli.output import plain, print_json
from device_agent._core import platform
from device_agent._core.settings import Settings, load_settings
from device_agent_protos import service_config
from device_agent_protos.clock import Deadline
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.service_config import CONFIG_VARIABLE, ServiceConfig
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest, DescribeResponse

app = shared.new_app("Serve, list or stop the process that judges.")

_ANSWER_S = 5.0
_STOP_S = service_config.DEFAULT_DRAIN_S + 10


def _path(flag: str, meaning: str) -> Any:
    return Option(flag, metavar="FILE", help=meaning, show_default=False)


@app.command()
def serve(
    listen: Annotated[str, Option("--listen", metavar="ADDRESS", help="HOST:PORT or unix:PATH.")],
    model: Annotated[
        list[str] | None,
        Option("--model", metavar="PROVIDER:NAME", help="A model to offer callers. Repeatable."),
    ] = None,
    tls_cert: Annotated[Path | None, _path("--tls-cert", "The server's certificate chain.")] = None,
    tls_key: Annotated[Path | None, _path("--tls-key", "Its private key.")] = None,
    client_ca: Annotated[
        Path | None, _path("--client-ca", "Admit only certificates that this one signed.")
    ] = None,
    insecure: Annotated[
        bool, Option("--insecure", help="Serve beyond loopback without TLS, or to anyone.")
    ] = False,
    metrics: Annotated[
        str | None, Option("--metrics", metavar="HOST:PORT", help="Serve Prometheus metrics.")
    ] = None,
    workers: Annotated[
        int, Option("--workers", metavar="N", min=1, help="Local checks that run at once.")
    ] = service_config.DEFAULT_WORKERS,
    queue: Annotated[
        int, Option("--queue", metavar="N", min=0, help="Calls that may wait for a worker.")
    ] = service_config.DEFAULT_QUEUE,
    cloud_slots: Annotated[
        int, Option("--cloud-slots", metavar="N", min=1, help="Calls that may wait on models.")
    ] = service_config.DEFAULT_CLOUD_SLOTS,
    drain: Annotated[
        float, Option("--drain", metavar="SECONDS", min=0, help="Time to finish calls on SIGTERM.")
    ] = service_config.DEFAULT_DRAIN_S,
) -> None:
    """Run a sidecar in the foreground, for others to name with --sidecar.

    It takes its token from DEVICE_AGENT_SIDECAR_TOKEN, and Redis from DEVICE_AGENT_REDIS_URL.
    """
    settings = load_settings(models=model)
    check_models(settings)
    config = ServiceConfig(
        listen=listen,
        token=settings.sidecar_token.get_secret_value() if settings.sidecar_token else None,
        models=settings.consented_models,
        cloud=settings.table("cloud", CloudConfig),
        cache_dir=settings.home / "cache",
        tls=tls_from(tls_cert, tls_key, client_ca),
        metrics=metrics,
        redis_url=settings.redis_url.get_secret_value() if settings.redis_url else None,
        workers=workers,
        queue=queue,
        cloud_slots=cloud_slots,
        drain_s=drain,
    )
    check_safe_to_serve(config, insecure=insecure)
    platform.become(
        SIDECAR_COMMAND, environment={**os.environ, CONFIG_VARIABLE: config.model_dump_json()}
    )


@app.command()
def status(sidecar: shared.Sidecar = None, as_json: shared.Json = False) -> None:
    """List this user's background sidecars, or describe the one that --sidecar names."""
    settings = load_settings(sidecar=sidecar)
    running = [] if settings.sidecar else BackgroundSidecar.all(settings.home)
    named = [settings] if settings.sidecar else _settings_for(running)
    for one in named:
        with SidecarClient(one) as client:
            description = client.describe(DescribeRequest(), Deadline.after(_ANSWER_S))
        _print_status(str(one.sidecar), description, as_json=as_json)
    if not (named or running or as_json):
        print("No sidecar is running; the next claim starts one.")


@app.command()
def stop() -> None:
    """Stop all of this user's background sidecars, once their calls in progress end.

    One that is frozen is killed.
    """
    running = BackgroundSidecar.all(load_settings().home)
    for background in running:
        background.ask_to_stop()
    deadline = Deadline.after(_STOP_S)
    for background in running:
        background.await_exit(deadline)
    print(f"Stopped {len(running)} sidecar{'' if len(running) == 1 else 's'}.")


def _settings_for(running: list[BackgroundSidecar]) -> list[Settings]:
    """Settings that name each one that can answer, so that asking it starts no other."""
    named = []
    for background in running:
        if pid := background.process.frozen_pid():
            logging.getLogger(__name__).warning(
                "the sidecar (pid %d) is frozen; its next claim or `sidecar stop` kills it", pid
            )
        elif endpoint := background.announced():
            token = SecretStr(endpoint.token or "")
            named.append(Settings(sidecar=endpoint.address, sidecar_token=token))
    return named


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
