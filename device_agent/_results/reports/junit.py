"""JUnit XML in Maven Surefire's dialect, which has elements for retried attempts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from device_agent._core.files import write_atomically
from device_agent._core.result import Verdict
from device_agent._results.reports.ci_servers import attachments, class_name
from device_agent._results.reports.output import writing
from device_agent._results.reports.totals import Totals, deciding_step, outcome, with_earlier_tries
from device_agent._results.store.run_model import CaseRecord
from device_agent._results.store.runs import Run
from device_agent._results.wording import showable

_Tries = tuple[CaseRecord, list[CaseRecord]]
_SCHEMA_ORDER = (
    *("properties", "failure", "rerunFailure", "flakyFailure", "skipped"),
    *("error", "rerunError", "flakyError", "system-out"),
)


def write_junit(run: Run, path: Path) -> None:
    suites: defaultdict[tuple[str, str], list[_Tries]] = defaultdict(list)
    for case, earlier in with_earlier_tries(run.cases):
        suites[case.file, case.device].append((case, earlier))
    root = Element("testsuites", _counts(run.cases), name="device_agent")
    # A CI server merges tests of one name, so a suite run on several devices names them.
    names = Counter((case.file, case.name) for tests in suites.values() for case, _ in tests)
    per_device = any(times > 1 for times in names.values())
    for (file, device), tests in suites.items():
        name = (file or "device_agent") + (f" [{device}]" if per_device and device else "")
        _add_suite(root, name, tests, path)
    indent(root)
    with writing(path):
        write_atomically(path, tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")


def _add_suite(root: Element, name: str, tests: Sequence[_Tries], path: Path) -> None:
    cases = [one for case, earlier in tests for one in (*earlier, case)]
    suite = _add(root, "testsuite", name=name, **_counts(cases))
    if started := Totals.of(cases).started_unix_s:
        suite.set("timestamp", datetime.fromtimestamp(started).isoformat(timespec="seconds"))
    for case, earlier in tests:
        seconds = f"{case.elapsed_ms / 1000:.3f}"
        element = _add(suite, "testcase", name=case.name, classname=class_name(name), time=seconds)
        _add_properties(element, case)
        _add_outcome(element, case)
        _add_retries(element, case, earlier)
        if attached := "\n".join(attachments(case, path)):
            SubElement(element, "system-out").text = showable(attached)
        element[:] = sorted(element, key=lambda child: _SCHEMA_ORDER.index(child.tag))


def _counts(cases: Sequence[CaseRecord]) -> dict[str, str]:
    totals = Totals.of(cases)
    seen = totals.outcomes
    return {
        "tests": str(seen.total()),
        "failures": str(seen["fail"]),
        "errors": str(seen["error"] + seen["inconclusive"]),
        "skipped": str(seen["skipped"] + seen["quarantined"]),
        "time": f"{totals.elapsed_ms / 1000:.3f}",
    }


def _add_properties(element: Element, case: CaseRecord) -> None:
    totals = Totals.of([case])
    values = {
        "verdict": case.verdict,
        "device": case.device,
        "tags": ",".join(case.tags),
        "quarantined": case.quarantined and "true",
        "cloud_calls": totals.cloud_calls,
        "cost": round(totals.cost, 6),
    }
    properties = SubElement(element, "properties")
    for name, value in values.items():
        if value:
            _add(properties, "property", name=name, value=str(value))
    for step in case.steps:
        if step.result is not None and step.result.latency_ms:
            bounds = "{},{}".format(*step.result.latency_ms)
            _add(properties, "property", name=f"latency_ms: {step.title}", value=bounds)


def _add_outcome(element: Element, case: CaseRecord) -> None:
    kind, message, details = _problem(case)
    match outcome(case):
        case "fail":
            _add(element, "failure", details, type=kind, message=message)
        case "error" | "inconclusive":
            _add(element, "error", details, type=kind, message=message)
        case "quarantined":
            _add(element, "skipped", details, message=f"quarantined ({case.verdict}): {message}")
        case "skipped":
            _add(element, "skipped", message=case.message)


def _add_retries(element: Element, case: CaseRecord, earlier: Sequence[CaseRecord]) -> None:
    prefix = "flaky" if case.verdict is Verdict.PASS else "rerun"
    for one in earlier:
        kind, message, details = _problem(one)
        tag = prefix + ("Failure" if one.verdict is Verdict.FAIL else "Error")
        _add(_add(element, tag, type=kind, message=message), "stackTrace", details)
    for step in case.steps:
        for attempt in step.result.attempts[:-1] if step.result is not None else ():
            if attempt.verdict in (Verdict.ERROR, Verdict.INCONCLUSIVE):
                kind, message = attempt.cause or attempt.verdict, f"{step.title}: {attempt.model}"
                retry = _add(element, f"{prefix}Error", type=kind, message=message)
                _add(retry, "stackTrace", attempt.detail or attempt.reply)


def _problem(case: CaseRecord) -> tuple[str, str, str]:
    """Its type, one line, and the whole story."""
    step = deciding_step(case)
    if not step:
        return str(case.verdict), case.message.strip().partition("\n")[0], case.message
    kind = step.cause if case.verdict is Verdict.ERROR and step.cause else case.verdict
    stories = [
        one.result.describe() if one.result is not None else f"{one.title}: {one.reason}"
        for one in case.steps
        if one.verdict not in (None, Verdict.PASS)
    ]
    details = "\n".join(filter(None, [*stories, step.location]))
    return str(kind), f"{step.title}: {step.reason}", details


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: _inert(value) for key, value in attributes.items()})
    element.text = _inert(text) or None
    return element


def _inert(text: str) -> str:
    """Text from a screen must not make a CI server publish a file."""
    return showable(str(text)).replace("[[ATTACHMENT|", "[ [ATTACHMENT|")
