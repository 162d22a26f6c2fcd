"""Flows as pytest items, which pytest-xdist can then spread over devices and hosts."""

from pathlib import Path
from typing import Any

import pytest

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.result import Result, Verdict
from device_agent._driving.flows.flow import Flow
from device_agent._driving.flows.preflight import check_needs
from device_agent._driving.flows.runner import flow_verdict, play
from device_agent._driving.flows.suite import load_suite, parse_variables
from device_agent._pytest_plugin import state_of


class FlowItem(pytest.Item):
    def __init__(self, *, flow: Flow, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.flow = flow
        self.extra_keyword_matches.update(flow.tags)

    def setup(self) -> None:
        self._session = state_of(self.config).begin(self.flow.file, self.flow.name, self.flow.tags)

    def runtest(self) -> None:
        play(self.flow, self._session)
        steps = self._session.steps
        verdict, message = flow_verdict(self.flow, steps, finished=True)
        state_of(self.config).set_message(message)
        if verdict is Verdict.PASS:
            return
        step = next((step for step in steps if step.verdict is verdict), None)
        result = step.result if step else None
        if result is None:
            title, reason = (step.title, step.reason) if step else (self.flow.name, message)
            result = Result(claim=title, verdict=verdict, reason=reason)
        result.raise_unless_passed()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_ours = isinstance(excinfo.value, DeviceAgentError)
        return str(excinfo.value) if is_ours else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[str, int, str]:
        return self.flow.file, 0, self.flow.name


def collect_flows(session: pytest.Session) -> list[FlowItem]:
    config = session.config
    try:
        flows = load_suite(
            list(map(Path, config.getoption("device_flows"))),
            variables=parse_variables(config.getoption("device_var") or ()),
            tags=config.getoption("device_tag") or (),
        )
        check_needs(flows, state_of(config).settings)
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    return [
        FlowItem.from_parent(session, flow=flow, name=flow.name, nodeid=f"{flow.file}::{flow.name}")
        for flow in flows
    ]
