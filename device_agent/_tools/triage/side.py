"""One of the two builds under comparison, and running its command."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.platform import running
from device_agent._tools.triage.tally import TIMED_OUT, Tally, is_failure


@dataclass(kw_only=True)
class Side:
    name: str
    command: str
    logs: Path
    home: Path
    folder: Path | None = None
    revision: str | None = None
    environment: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))
    timeout_s: float | None = None
    tally: Tally = field(default_factory=Tally)

    @property
    def run_id(self) -> str:
        """What the history knows this side's results by."""
        return f"{self.logs.name}-{self.name}"

    @property
    def setup_log(self) -> Path:
        return self.logs / f"{self.name}-setup.log"

    @property
    def telling_log(self) -> Path | None:
        """Of the first failure, or else of the first run without a result."""
        runs = list(enumerate(self.tally.exit_codes, start=1))
        failed = [number for number, code in runs if is_failure(code)]
        telling = failed or [number for number, code in runs if code]
        return self._log(telling[0]) if telling else None

    def set_up(self, command: str) -> bool:
        return self._execute(command, self.setup_log, timeout_s=None) == 0

    def run_once(self) -> None:
        log = self._log(len(self.tally.exit_codes) + 1)
        self.tally.exit_codes.append(self._execute(self.command, log, timeout_s=self.timeout_s))

    def _log(self, number: int) -> Path:
        return self.logs / f"{self.name}-{number:03}.log"

    def _execute(self, command: str, log: Path, *, timeout_s: float | None) -> int:
        try:
            log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (
                log.open("wb") as output,
                running(command, self.folder, self._variables(), output) as process,
            ):
                return process.wait(timeout_s)
        except subprocess.TimeoutExpired:
            return TIMED_OUT
        except OSError as error:
            raise UsageError(f"cannot run the {self.name} command: {error}") from error

    def _variables(self) -> dict[str, str]:
        return {
            **self.environment,
            "DEVICE_AGENT_HOME": str(self.home.absolute()),
            # A cached verdict would count one answer many times.
            "DEVICE_AGENT_NO_CACHE": "1",
            "DEVICE_AGENT_RECORDS_TRIAL": "1",
            "DEVICE_AGENT_RECORDS_RUN": self.run_id,
        }
