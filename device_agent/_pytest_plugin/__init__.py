"""The pytest plugin's entry point. Every pytest run loads it, so it imports only pytest."""

import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from device_agent._driving.api.device import Device
    from device_agent._pytest_plugin.state import PluginState

STATE = pytest.StashKey["PluginState"]()
ASSIGNMENT = "device_agent"
"""The key of what pytest-xdist's controller tells a worker."""
# Plain attributes of a report, so that they reach the controller from its workers.
STATUS, NOTICES = "device_agent_status", "device_agent_notices"
CASE, DEVICE = "device_agent_case", "device_agent_device"
_FLAGS = (
    *("serial", "profile", "no_hierarchy", "no_stream", "timeout", "app", "allow_crashes"),
    *("local_only", "sidecar", "out", "evidence"),
)
_LABELS = {
    "error": ("E", "red"),
    "inconclusive": ("I", "yellow"),
    "quarantined": ("Q", "yellow"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    # The prefix keeps clear of the --serial and --profile that many suites define.
    add = parser.getgroup("device_agent", "Android devices (device_agent)").addoption
    add("--device-serial", metavar="S", help="A USB serial or host:port.")
    add("--device-profile", metavar="NAME|FILE", help="Hardware profile.")
    add("--device-no-hierarchy", action="store_true", help="Use pixels alone.")
    add("--device-no-stream", action="store_true", help="Use stills alone, and no video.")
    add("--device-app", metavar="PACKAGE", help="The app whose crash fails a test.")
    add("--device-allow-crashes", action="store_true", help="Only note crashes and reboots.")
    add("--device-timeout", metavar="SECONDS", help="The time for each claim or step.")
    add("--device-model", action="append", metavar="PROVIDER:NAME", help="A model to ask.")
    add("--device-local-only", action="store_true", help="Ask no model, even if one is named.")
    add("--device-sidecar", metavar="ADDRESS", help="Use a sidecar that is running.")
    add("--device-out", metavar="DIR", help="Where to write evidence.")
    add("--device-evidence", metavar="failures|all|none", help="Which results get evidence.")
    add("--device-flows", action="append", metavar="PATH", help="Flows to run too.")
    add("--device-var", action="append", metavar="NAME=VALUE", help="A variable of the flows.")
    add("--device-tag", action="append", metavar="TAG", help="Only flows with it, or without !TAG.")
    add("--device-report", metavar="FILE", help="Write an HTML report.")
    add("--device-junit", metavar="FILE", help="Write JUnit XML, with errors apart from failures.")


def pytest_configure(config: pytest.Config) -> None:
    if getattr(config.option, "tx", None) and not hasattr(config, "workerinput"):
        from device_agent._pytest_plugin.workers import Controller

        config.pluginmanager.register(Controller(config), "device_agent-controller")
    elif getattr(config, "workerinput", {}).get(ASSIGNMENT, {}).get("is_about_devices"):
        handle_signals(config)


def pytest_sessionstart(session: pytest.Session) -> None:
    if _wants_reports(session.config) and not hasattr(session.config, "workerinput"):
        from device_agent._pytest_plugin.summary import start

        start(session.config)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> Generator[None, int, int]:
    from device_agent._pytest_plugin.workers import worker_count

    return worker_count(config, (yield))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    if session.config.getoption("device_flows"):
        from device_agent._pytest_plugin.flows import collect_flows

        items += collect_flows(session)


@pytest.fixture
def device(request: pytest.FixtureRequest, device_connection: Any) -> Iterator["Device"]:
    """The device under test. It stays connected from one test to the next."""
    __tracebackhide__ = True
    state = state_of(request.config)
    yield state.begin_test(request.node, device_connection)
    state.end_fixture()


@pytest.fixture
def device_connection() -> Any:
    """Override it to hand `device` your own uiautomator2 or adbutils device."""
    return None


def flag_values(config: pytest.Config) -> dict[str, Any]:
    """The options, as `load_settings` takes them."""
    flags = {name: config.getoption(f"device_{name}") for name in _FLAGS}
    return {"models": config.getoption("device_model"), **flags}


def handle_signals(config: pytest.Config) -> None:
    """Let SIGTERM and SIGHUP end this process as Ctrl-C does, with tear-down and reports."""
    from device_agent._core.interruption import interruptible

    stack = ExitStack()
    stack.enter_context(interruptible())
    config.add_cleanup(stack.close)


def state_of(config: pytest.Config) -> "PluginState":
    """Return the plugin's state in this process, and create it on first use."""
    if STATE not in config.stash:
        from device_agent._pytest_plugin.state import PluginState

        config.stash[STATE] = PluginState(config)
    return config.stash[STATE]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    with _interruption_as_error(item):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    if STATE not in item.config.stash:
        return (yield)
    from device_agent._core.interruption import cleaning_up

    with _interruption_as_error(item), cleaning_up():
        return (yield)


@contextmanager
def _interruption_as_error(item: pytest.Item) -> Iterator[None]:
    """Report the test and tear it down before the run stops. pytest would leave it out."""
    __tracebackhide__ = True
    try:
        yield
    except KeyboardInterrupt:
        state = item.config.stash.get(STATE, None)
        if state is None or not state.is_in_test:
            raise
        error = state.interrupt()
        item.session.shouldstop = str(error)
        raise error from None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    state = item.config.stash.get(STATE, None)
    with _interruption_as_error(item):
        try:
            yield
        except (Exception, pytest.skip.Exception) as error:
            if state:
                state.end_call(error)
            raise
        if state:
            state.end_call(None)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if call.excinfo and "device_agent._core.errors" in sys.modules:
        from device_agent._pytest_plugin.verdicts import mark_verdict

        mark_verdict(report, call.excinfo.value)
    if state := item.config.stash.get(STATE, None):
        state.take_report(report)
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, Any] | None:
    status = getattr(report, STATUS, None)
    if status not in _LABELS:
        return None
    letter, colour = _LABELS[status]
    return status, letter, (status.upper(), {colour: True})


@pytest.hookimpl(wrapper=True)
def pytest_sessionfinish(session: pytest.Session) -> Generator[None, None, None]:
    try:
        yield  # Fixtures that are still to be torn down may use the device.
    finally:
        if STATE in session.config.stash or _wants_reports(session.config):
            from device_agent._pytest_plugin.summary import finish

            finish(session)


def _wants_reports(config: pytest.Config) -> bool:
    return bool(config.getoption("device_report") or config.getoption("device_junit"))


def pytest_terminal_summary(terminalreporter: Any) -> None:
    reports = (report for reports in terminalreporter.stats.values() for report in reports)
    if any(hasattr(report, STATUS) or hasattr(report, NOTICES) for report in reports):
        from device_agent._pytest_plugin.summary import show_own_sections

        show_own_sections(terminalreporter)
