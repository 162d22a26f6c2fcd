"""What happens to every result: people's decisions, evidence, a ticket, the history."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from device_agent._checking.trail import Trail
from device_agent._core.errors import DeviceError
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._results.review.queue import ReviewQueue
from device_agent._results.store.backlog import Backlog
from device_agent._results.store.best_effort import BestEffort
from device_agent._results.store.config import RecordsConfig
from device_agent._results.store.database import Database
from device_agent._results.store.history import RunKey, add_result, assertion_name
from device_agent._results.store.last_pass import LastPasses
from device_agent._results.store.model_passes import keep_model_pass
from device_agent._results.store.run_id import new_run_id
from device_agent._results.store.strategy import strategy_for
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.cloud_pb2 import RetryStrategy

_PROPERTIES_S = 1.0


class Recorder:
    """Writes each result's evidence, ticket and history.

    Thread safe. Trouble with a disk or a device loses a record, and never changes a verdict.
    """

    def __init__(
        self, settings: Settings, *, run_id: str | None = None, now: Callable[[], float] = time.time
    ) -> None:
        config = settings.table("records", RecordsConfig)
        self.run_id = config.run or run_id or new_run_id()
        self._run = RunKey(self.run_id, config.trial)
        self._settings = settings
        self._now = now
        self._database = Database(settings.home, hurried=True)
        self._last_passes = LastPasses(self._database, settings.home)
        self._reviews = ReviewQueue(self._database, settings, self._run, now=now)
        self._try = BestEffort()
        self._backlog = Backlog(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def strategy(self, claim: str, assertion_id: str | None = None) -> RetryStrategy:
        if self._settings.consented_models:
            with self._try.to("use the history"):
                return strategy_for(self._database, assertion_name(claim, assertion_id))
        return RetryStrategy()

    def is_decided(self, claim: str, trail: Trail) -> bool:
        """A person's decision covers this claim on this screen, so no model need be asked."""
        with self._try.to("use the history"):
            return self._reviews.decision_for(claim, trail) is not None
        return False

    def with_decision(self, result: Result, trail: Trail) -> Result:
        """The result, or a person's earlier decision in its place. Nothing is written."""
        with self._try.to("use the history"):
            return self._reviews.apply_decision(result, trail)
        return result

    def finish(self, result: Result, trail: Trail) -> Result:
        """The result with its evidence and ticket. Only a person's decision changes the verdict."""
        properties = _properties(trail)
        build = properties.get("ro.build.fingerprint", "")
        result = self.with_decision(result, trail)
        if self._wants_evidence(result):
            with self._try.to("write evidence"):
                result = self._with_evidence(result, trail, properties)
        try:
            with self._try.to("open a review ticket"):
                result = self._reviews.escalate(result, trail)
                result = self._reviews.await_decision(result, trail)
        finally:  # Ctrl-C during the wait loses no record
            with self._try.to("use the history"):
                at = self._now()
                self._backlog.add(
                    partial(add_result, self._database, self._run, result, at=at, build=build)
                )
        if result and trail.observation and self._settings.evidence != "none":
            with self._try.to("keep the last passing frame"):
                self._last_passes.keep(result, trail.observation.view, at=self._now(), build=build)
        if result and result.decided_by == "cloud" and self._settings.evidence != "none":
            with self._try.to("keep the screen that a model passed"):
                keep_model_pass(self._settings.home, result.claim, trail)
        return result

    def close(self) -> None:
        self._reviews.close()
        self._backlog.close()
        self._database.close()

    def _wants_evidence(self, result: Result) -> bool:
        wanted = self._settings.evidence
        return wanted == "all" or (wanted == "failures" and result.verdict is not Verdict.PASS)

    def _with_evidence(self, result: Result, trail: Trail, properties: Mapping[str, str]) -> Result:
        from device_agent._results.store.evidence_folder import evidence_root
        from device_agent._results.store.evidence_writer import EvidenceContext, write_evidence

        last_pass = None
        # Without a frame, nothing says what is redacted today.
        if trail.observation:
            with self._try.to("use the history"):
                last_pass = self._last_passes.find(result, trail.observation.view)
        context = EvidenceContext(
            at=self._now(), run_id=self.run_id, properties=properties, last_pass=last_pass
        )
        folder = write_evidence(evidence_root(self._settings), result, trail, context)
        return replace(result, evidence=str(folder))


def _properties(trail: Trail) -> Mapping[str, str]:
    try:
        return trail.source.properties(Deadline.after(_PROPERTIES_S)) if trail.source else {}
    except DeviceError:
        # The result already says that the device is gone.
        return {}
