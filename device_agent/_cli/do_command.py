"""`device_agent do`"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from device_agent._checking.budget import RunBudget
from device_agent._checking.options import check_claims
from device_agent._cli import options as shared
from device_agent._cli.flow_progress import echo, step_json, step_lines
from device_agent._cli.output import plain, print_json, print_result
from device_agent._cli.setting_flags import CLAIMS, DEVICE, SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from device_agent._driving.actions.steps import DEFAULT_WAIT_S, Expect
from device_agent._driving.actions.validation import build
from device_agent._driving.api.session import Session
from device_agent._driving.goals.goal_runner import Ending, Goal, GoalRunner
from device_agent._driving.goals.saving import check_destination, save_flow
from device_agent._results.store.run_model import StepRecord
from device_agent._results.wording import count

app = shared.new_app()


@app.command()
@with_flags(*DEVICE, "no_stream", *CLAIMS, "models", "max_cost", "max_calls", "sidecar", "out")
def do(
    goal: Annotated[str, Argument(metavar="GOAL")],
    until: Annotated[str, Option(metavar="CLAIM", help="What is true once the goal is reached.")],
    save: Annotated[
        Path | None, Option(metavar="FILE", help="On success, write the steps as a flow.")
    ] = None,
    max_steps: Annotated[int, Option(metavar="N", min=1, max=200, help="Most actions.")] = 15,
    budget: Annotated[
        float, Option(metavar="SECONDS", min=1, max=86_400, help="Time for the whole attempt.")
    ] = 300,
    critical: Annotated[bool, Option("--critical", help="A pass needs two witnesses.")] = False,
    *,
    flags: SettingFlags,
    as_json: shared.Json = False,
) -> None:
    """Let a model tap, scroll and type until a claim holds.

    Exit codes: 0 reached, 1 not reached, 2 bad usage or input, 3 inconclusive, 4 error.
    """
    if not goal.strip():
        raise UsageError("the goal is empty; say what should be done")
    check_claims([until])
    claim = build(Expect, {"expect": until, "wait": 0, "critical": critical})
    settings = load_settings(**flags)
    if not settings.consented_models:
        raise UsageError("choosing actions needs a model; name one with --model openai:NAME")
    if save:
        check_destination(save)
    with Session(settings.without_external_source()) as session:
        session.attach()
        wanted = Goal(words=goal, until=claim, max_steps=max_steps, budget_s=budget)
        ending = GoalRunner(session, wanted, _show_json if as_json else _show).run()
    _report(ending, session.device.budget, as_json=as_json)
    if save and ending.result:
        patient = claim.model_copy(update={"wait": DEFAULT_WAIT_S})
        save_flow(save, goal, [*ending.taken, patient], settings.display)
        _announce(save, ending, as_json=as_json)
    raise Exit(ending.result.verdict.exit_code)


def _show(record: StepRecord) -> None:
    echo("\n".join(step_lines(record)))


def _show_json(record: StepRecord) -> None:
    print_json(step_json(record))


def _report(ending: Ending, spent: RunBudget, *, as_json: bool) -> None:
    if as_json:
        totals = {"steps": len(ending.taken), "cloud_calls": spent.calls, "cost": spent.cost}
        print_json({**ending.result.to_json(), "stopped": ending.stop, "why": ending.why, **totals})
        return
    print_result(ending.result)
    effort = f"{count(len(ending.taken), 'step')} and {count(spent.calls, 'cloud call')}"
    echo(f"stopped after {effort}: {plain(ending.why)}")


def _announce(path: Path, ending: Ending, *, as_json: bool) -> None:
    if not as_json:
        echo(f"saved: {plain(str(path))}")
    if ending.result.decided_by in ("cloud", "cache"):
        logging.getLogger(__name__).warning(
            "the saved claim needed a model; `device_agent lint` helps to reword it"
        )
