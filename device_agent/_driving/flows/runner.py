"""Running one flow on one session."""

import time
from collections.abc import Sequence
from dataclasses import replace

from device_agent._core.interruption import INTERRUPTED, cleaning_up
from device_agent._core.result import Verdict, overall
from device_agent._devices.adb.link import Link
from device_agent._driving.actions.host import run_on_host
from device_agent._driving.actions.recovery import Hook
from device_agent._driving.actions.steps import Expect, Host, Never, Sleep
from device_agent._driving.actions.stopped import broken
from device_agent._driving.actions.system import await_boot
from device_agent._driving.api.session import Session
from device_agent._driving.flows.flow import Flow
from device_agent._driving.flows.player import Player
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.run_model import CaseRecord, StepRecord
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.common.values import READ


def run_flow(flow: Flow, session: Session, log: RunLog, watcher: Watcher) -> CaseRecord:
    """Adds the flow to the log, however it ends. The session must have the same log."""
    case = CaseRecord(
        name=flow.name,
        verdict=None,
        file=flow.file,
        device=session.device.serial or "",
        tags=flow.tags,
        quarantined=log.is_quarantined(flow.name, flow.file),
        started_unix_s=time.time(),
    )
    began_s, finished = time.perf_counter(), False
    log.begin(case)
    watcher.flow_began(flow)
    try:
        play(flow, session, watcher)
        finished = True
    finally:
        with cleaning_up():
            verdict, message = flow_verdict(flow, session.steps, finished=finished)
            case = replace(
                case,
                verdict=verdict,
                device=session.device.serial or "",
                interrupted=not finished,
                elapsed_ms=round((time.perf_counter() - began_s) * 1000),
                message=message,
                steps=tuple(session.steps),
            )
            log.add(case)
            watcher.flow_ended(case)
    return case


def play(flow: Flow, session: Session, watcher: Watcher | None = None) -> None:
    """Its steps are then the session's."""
    session.begin_test(app=flow.app, recovery=_hook(flow, session))
    Player(session, watcher or Watcher()).play(flow)


def flow_verdict(flow: Flow, steps: Sequence[StepRecord], *, finished: bool) -> tuple[Verdict, str]:
    verdicts = [step.verdict for step in steps if step.verdict]
    if not finished:
        return overall([*verdicts, Verdict.ERROR]), INTERRUPTED
    # A precondition in the setup is no stand-in for the assertions of a branch that was not taken.
    counted = [step for step in steps if step.phase == "steps"] if flow.asserts_in_steps else steps
    kinds = {step.result.kind for step in counted if step.result is not None}
    if kinds <= {"action", READ} and overall(verdicts) is Verdict.PASS:
        if any(isinstance(placed.step, Expect | Never) for placed in flow.all_steps):
            return Verdict.INCONCLUSIVE, "nothing was judged: no expect in 'steps' was reached"
        return Verdict.INCONCLUSIVE, "every step ran, but nothing was judged; add an expect step"
    return overall(verdicts), ""


def _hook(flow: Flow, session: Session) -> Hook | None:
    def recover(link: Link, deadline: Deadline) -> None:
        for placed in flow.recovery:
            step = placed.step
            if isinstance(step, Sleep):
                deadline.sleep(step.sleep)
            elif isinstance(step, Host):
                own = deadline.within(step.timeout or deadline.remaining_s)
                run_on_host(step, placed.folder, link.serial, own)
        if any(isinstance(p.step, Host) and p.step.reboots for p in flow.recovery):
            _after_restart(session, link, deadline)

    return recover if flow.recovery else None


def _after_restart(session: Session, link: Link, deadline: Deadline) -> None:
    """The device serves the next flow, but all that this one had done on it is gone."""
    was_in_use = session.device.health.has_baseline
    session.device.health.forget()
    await_boot(link, deadline, after=None)
    if was_in_use:
        raise broken(f"{link.serial} was lost, and the recovery hook restarted it", Cause.LINK_LOST)
