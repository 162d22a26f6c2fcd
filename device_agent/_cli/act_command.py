"""`device_agent act`"""

from collections.abc import Sequence
from typing import Annotated, Any

from typer import Argument, Exit, Option

from device_agent._cli import options as shared
from device_agent._cli.flow_progress import echo, step_json, step_lines
from device_agent._cli.output import plain, print_json
from device_agent._cli.setting_flags import DEVICE, SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.result import Verdict
from device_agent._core.settings import load_settings
from device_agent._driving.actions.steps import ACTIONS, Step
from device_agent._driving.actions.validation import build, suggestion
from device_agent._driving.api.session import Session

app = shared.new_app()

_AIMED = ("tap", "long_press", "drag", "scroll_to", "turn_on", "turn_off")
_VERBS = "\n".join(f"  {verb:<13}{kind.__doc__}" for verb, kind in ACTIONS.items())
_EXAMPLES = """\
  device_agent act tap Bluetooth
  device_agent act tap --point 640,360 --display cluster
  device_agent act type "Main Street" --with into=Search
  device_agent act rotary -- -3"""


@app.command(epilog=f"\b\nActions:\n{_VERBS}\n\n\b\nExamples:\n{_EXAMPLES}")
@with_flags(*DEVICE, "no_stream", "references", "timeout", "models", "local_only", "sidecar", "out")
def act(
    verb: Annotated[str, Argument(metavar="ACTION")],
    words: Annotated[list[str] | None, Argument(metavar="[ARGUMENT]", show_default=False)] = None,
    resource_id: Annotated[
        str | None, Option("--id", metavar="ID", help="The target's id.")
    ] = None,
    picture: Annotated[str | None, Option(metavar="NAME", help="A reference picture.")] = None,
    point: Annotated[str | None, Option(metavar="X,Y", help="A point, in pixels.")] = None,
    near: Annotated[str | None, Option(metavar="LABEL", help="The match closest to this.")] = None,
    index: Annotated[int | None, Option(metavar="N", help="This match, counted from 0.")] = None,
    extras: Annotated[
        list[str] | None,
        Option("--with", metavar="KEY=VALUE", help="Any other key that the step has in a flow."),
    ] = None,
    *,
    flags: SettingFlags,
    as_json: shared.Json = False,
) -> None:
    """Do one action on a device."""
    aim = {"resource_id": resource_id, "picture": picture, "near": near, "index": index}
    step = _step(verb, words or [], {**aim, "point": point and point.split(",")}, extras or [])
    settings = load_settings(**flags)
    with Session(settings.without_external_source()) as session:
        session.attach()
        record = session.perform(step, awaits_effect=True)
    if as_json:
        print_json(step_json(record))
    elif step.verb == "shell" and record.result:
        print(plain(record.result.seen or ""), end="")
    else:
        echo("\n".join(line.removeprefix("  ") for line in step_lines(record)))
    raise Exit((record.verdict or Verdict.ERROR).exit_code)


def _step(verb: str, words: Sequence[str], aim: dict[str, Any], extras: Sequence[str]) -> Step:
    verb = verb.lower().replace("-", "_")
    if verb not in ACTIONS:
        raise UsageError(f"no action {verb!r}{suggestion(verb, ACTIONS)}")
    aim = {key: value for key, value in aim.items() if value is not None}
    argument: Any = list(words) if verb == "shell" and len(words) > 1 else " ".join(words)
    if aim and verb not in _AIMED:
        raise UsageError(f"{verb} takes no target; for its own keys, use --with KEY=VALUE")
    if aim:
        argument = {"label": argument or None, **aim}
    if bad := next((extra for extra in extras if "=" not in extra), None):
        raise UsageError(f"--with takes KEY=VALUE, not {bad!r}")
    return build(ACTIONS[verb], {**dict(extra.split("=", 1) for extra in extras), verb: argument})
