"""Runs the command line. A command's module is imported only when it runs, to start quickly."""

import atexit
import gc
import importlib
import logging
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from device_agent._cli.options import new_app
from device_agent._cli.output import make_streams_lenient, print_error
from device_agent._cli.streams import guarded_streams
from device_agent._core import interruption
from device_agent._core.errors import DeviceAgentError

if TYPE_CHECKING:
    from typer._click import Command, Context

# The module `<name>_command` holds each one's Typer `app`.
COMMANDS = {
    "assert": "Judge claims about a device's screen, a camera's view or a picture.",
    "read": "Read a value, a field's text or a list's entries from a screen.",
    "run": "Run flows written in YAML.",
    "do": "Let a model reach a goal, and verify that it did.",
    "act": "Tap, swipe, type or do any other single action.",
    "demo": "See a pass, a fail and a doubt on a simulated head unit.",
    "devices": "List the devices that adb sees.",
    "doctor": "Check adb, a device, its displays, the sidecar and the models.",
    "screenshot": "Save a display's picture.",
    "inspect": "Draw what the judge sees on a screen.",
    "studio": "Try claims, record a flow and name areas, on a live page.",
    "lint": "Say which claims will need a model.",
    "learn": "Let a model propose offline wording for a team's own sentences.",
    "profile": "List, show and calibrate hardware profiles.",
    "reference": "Crop reference pictures and approve baselines.",
    "eval": "Measure the judge on labelled cases.",
    "report": "Write an HTML or JUnit report of a run.",
    "history": "Show pass rates, flakiness, causes and cost.",
    "evidence": "Judge saved evidence again, or prune it.",
    "review": "Decide what the judge could not.",
    "triage": "Tell a flaky test from a regression.",
    "simulate": "Run a simulated head unit or phone that adb connects to.",
    "sidecar": "Serve, list or stop the process that judges.",
}


class _LazyGroup(TyperGroup):
    """Knows the commands by name, and imports only the one that is asked for."""

    def __init__(self, **attributes: Any) -> None:
        # Typer suggests a name from these when one is mistyped.
        super().__init__(**{**attributes, "commands": [TyperCommand(name) for name in COMMANDS]})

    def get_command(self, ctx: "Context", cmd_name: str) -> "Command | None":
        """Import a command's module, and build the command."""
        return typer.main.get_command(_load(cmd_name).app) if cmd_name in COMMANDS else None

    def get_help(self, ctx: "Context") -> str:
        """List the commands, without importing any."""
        commands = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
        return (
            "Usage: device_agent COMMAND [OPTIONS]\n\n"
            "Drive Android devices and judge plain-language claims about their screens.\n\n"
            f"Commands:\n{commands}\n\n"
            "Options:\n  --version   Show the version.\n"
            "  --help      Show this, or after a command its options.\n\n"
            "Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 inconclusive, 4 error."
        )


app = new_app("device_agent", group=_LazyGroup)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"device_agent {version('device_agent')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version)] = False,
) -> None:
    pass


def main() -> NoReturn:
    """Run the command that the arguments name, and exit with its code."""
    make_streams_lenient()
    try:
        with interruption.interruptible(), guarded_streams():
            _run()
    except KeyboardInterrupt:
        sys.exit(interruption.EXIT_CODE)


def _run() -> NoReturn:
    logging.basicConfig(format="warning: %(message)s", level=logging.WARNING)
    try:
        sys.exit(app(sys.argv[1:], prog_name="device_agent"))
    except DeviceAgentError as error:
        print_error(str(error))
        sys.exit(error.exit_code)
    except Exception:
        # Python's own exit code for a crash is 1, which would pose as a failed claim.
        logging.getLogger(__name__).exception("device_agent crashed; please report this")
        sys.exit(DeviceAgentError.exit_code)


def _load(command: str) -> ModuleType:
    """Imports make no garbage, and searching them for it, now and at exit, slows every command."""
    gc.disable()
    module = importlib.import_module(f"device_agent._cli.{command}_command")
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    return module
