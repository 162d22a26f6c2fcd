"""What shows a flow while it runs."""

from device_agent._driving.flows.flow import Flow
from device_agent._results.store.run_model import CaseRecord, StepRecord


class Watcher:
    """Is told how a flow goes. This one shows nothing."""

    def flow_began(self, flow: Flow) -> None:
        pass

    def step_began(self, title: str, allowed_s: float) -> None:
        pass

    def step_ended(self, record: StepRecord) -> None:
        pass

    def flow_ended(self, case: CaseRecord) -> None:
        pass
