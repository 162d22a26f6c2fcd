"""The sidecar's log: one JSON object a line, on stderr."""

import json
import logging
from datetime import UTC, datetime

from device_agent_sidecar.service.calls import Call

_log = logging.getLogger(__name__)
_MAX_ID_CHARS = 100


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def start_logging(*, every_call: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Only our own logger is opened up: at lower levels the SDKs print their requests.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    if every_call:
        logging.getLogger("device_agent_sidecar").setLevel(logging.INFO)


def log_call(call: Call) -> None:
    if not _log.isEnabledFor(logging.INFO):
        return
    fields = {
        "rpc": call.rpc,
        "peer": call.peer,
        "request_id": call.request_id[:_MAX_ID_CHARS],
        "status": call.status,
        "elapsed_ms": round(call.seconds * 1000),
        "results": call.outcomes,
        "cloud_calls": len(call.attempts),
        "cost": sum(attempt.cost for attempt in call.attempts),
    }
    _log.info("call", extra={"fields": fields})
