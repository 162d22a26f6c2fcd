"""What happens to every result: people's decisions, evidence, a ticket, the history."""

import time
from collections.abc import Callable
from typing import Self

from device_agent._core.result import Result
from device_agent._core.settings import Settings
from device_agent._records.best_effort import BestEffort
from device_agent._records.config import RecordsConfig
from device_agent._records.database import Database
from device_agent._records.history import RunKey, add_result, assertion_name, new_run_id
from device_agent._records.strategy import strategy_for
from device_agent._records.trail import Trail
from device_agent_protos.v1.cloud_pb2 import RetryStrategy


class Recorder:
    def __init__(
        self, settings: Settings, *, run_id: str | None = None, now: Callable[[], float] = time.time
    ) -> None:
        config = settings.table("records", RecordsConfig)
        self.run_id = config.run or run_id or new_run_id()
        self._run = RunKey(self.run_id, config.trial)
        self._settings = settings
        self._now = now
        self._database = Database(settings.home)
        self._try = BestEffort()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def strategy(self, claim: str, assertion_id: str | None = None) -> RetryStrategy:
        if self._settings.consented_models:
            with self._try.to("read the history"):
                return strategy_for(self._database, assertion_name(claim, assertion_id))
        return RetryStrategy()

    def finish(self, result: Result, trail: Trail) -> Result:
        with self._try.to("add to the history"):
            add_result(self._database, self._run, result, at=self._now())
        return result

    def close(self) -> None:
        self._database.close()
