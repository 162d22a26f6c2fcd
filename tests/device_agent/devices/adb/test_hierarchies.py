"""uiautomator2, then the stock dump, then pixels alone."""

import pytest

from device_agent._devices.adb.hierarchies import STOCK_DUMP, UIAUTOMATOR2
from device_agent._devices.adb.source import AdbSource
from device_agent_protos.clock import Deadline
from tests.support.adb import soon


@pytest.fixture
def stock(head_unit):
    """A modified framework, under which only the stock dump runs."""
    head_unit.faults.automation_crashes = True
    return head_unit


def texts(hierarchy):
    return {node.text: node.bounds for node in hierarchy.nodes if node.text}


def wait_until(condition):
    deadline = soon()
    while not condition() and not deadline.expired:
        deadline.sleep(0.01)
    return condition()


@pytest.mark.parametrize(
    ("sdk", "origin"), [(19, STOCK_DUMP), (23, UIAUTOMATOR2), (34, UIAUTOMATOR2)]
)
def test_a_hierarchy_says_where_it_came_from(simulate, source_of, sdk, origin):
    device = simulate(sdk=sdk)
    hierarchy = source_of(device).hierarchy(soon())
    assert hierarchy.origin == origin
    assert texts(hierarchy)["Navigation"].overlaps(device.box_of("Navigation"))


@pytest.mark.parametrize("crashes", [False, True])
def test_each_display_has_only_its_own_views(head_unit, source_of, crashes):
    head_unit.faults.automation_crashes = crashes
    main, cluster = (texts(source_of(head_unit, display=n).hierarchy(soon())) for n in (0, 2))
    assert ("Navigation" in main, "Reset trip" in main) == (True, False)
    assert ("Navigation" in cluster, "Reset trip" in cluster) == (False, True)


def test_a_display_larger_than_the_first_is_not_clipped_to_it(simulate, source_of):
    device = simulate(size=(640, 360))
    main = source_of(device)
    main.hierarchy(soon())
    # It shares the link, so it may stop the server that holds UiAutomation.
    cluster = AdbSource(main.link, display=2).hierarchy(soon())
    assert max(node.bounds.right for node in cluster.nodes) == 1280


def test_before_android_11_another_display_has_no_hierarchy(simulate, source_of):
    source = source_of(simulate(sdk=29), display=2)
    assert source.hierarchy(soon()) is None
    assert "only display 0" in source.hierarchies.problems[STOCK_DUMP]


def test_a_server_that_cannot_start_is_launched_once_and_explained_once(stock, source_of, caplog):
    source = source_of(stock)
    assert [source.hierarchy(soon()).origin for _ in range(2)] == [STOCK_DUMP] * 2
    (warning,) = caplog.messages
    assert "using uiautomator dump" in warning
    assert "UnsatisfiedLinkError" in warning
    assert sum("app_process" in command for command in stock.commands) == 1


def test_a_screen_that_never_rests_is_read_by_uiautomator2(head_unit, source_of):
    head_unit.faults.never_idle = True
    assert source_of(head_unit).hierarchy(soon()).origin == UIAUTOMATOR2


@pytest.mark.parametrize(
    ("fault", "value", "quoted"),
    [
        ("never_idle", True, "could not get idle state"),
        ("null_roots", 99, "null root node"),
        ("silent_dumps", 99, "it wrote nothing"),
        ("automation_taken", True, "another tool holds"),
        ("missing_programs", {"uiautomator"}, "not found"),
    ],
)
def test_a_failed_dump_is_neither_an_empty_screen_nor_the_previous_one(
    stock, source_of, caplog, fault, value, quoted
):
    source = source_of(stock)
    assert source.hierarchy(soon())
    setattr(stock.faults, fault, value)
    assert source.hierarchy(soon()) is None
    assert quoted in source.hierarchies.problems[STOCK_DUMP]
    assert "using pixels alone" in caplog.messages[-1]


@pytest.mark.parametrize(
    ("fault", "value"), [("null_roots", 2), ("silent_dumps", 2), ("killed_after_dump", True)]
)
def test_the_stock_dump_outlasts_a_passing_failure(stock, source_of, fault, value):
    setattr(stock.faults, fault, value)
    assert "Navigation" in texts(source_of(stock).hierarchy(soon()))
    assert not [path for path in stock.device.files if path.endswith(".xml")]


@pytest.mark.parametrize("fault", ["null_roots", "automation_disconnects"])
def test_uiautomator2_outlasts_a_passing_failure(head_unit, source_of, fault):
    setattr(head_unit.faults, fault, 1)
    assert source_of(head_unit).hierarchy(soon()).origin == UIAUTOMATOR2


def test_error_words_on_the_screen_are_only_text(stock, source_of):
    lines = ("Killed", "ERROR: could not get idle state.", "already registered!")
    stock.show_text(*lines)
    assert set(lines) <= set(texts(source_of(stock).hierarchy(soon())))


def test_a_server_that_hangs_leaves_time_for_the_pixels(head_unit, source_of):
    source = source_of(head_unit)
    source.hierarchy(soon())
    head_unit.faults.automation_hangs = True
    deadline = Deadline.after(3)
    assert source.hierarchy(deadline) is None
    assert "in time" in source.hierarchies.problems[UIAUTOMATOR2]
    assert not deadline.expired


def test_only_our_own_server_is_stopped_on_exit(head_unit, source_of):
    owner, guest = source_of(head_unit), source_of(head_unit)
    assert owner.hierarchy(soon()) == guest.hierarchy(soon())
    guest.link.close()
    assert guest.hierarchy(soon())
    assert sum("app_process" in command for command in head_unit.commands) == 1
    owner.link.close()
    assert wait_until(lambda: head_unit.device.automation_port is None)


def test_a_device_that_cannot_be_written_to_is_judged_on_pixels(head_unit, source_of):
    head_unit.faults.read_only = True
    source = source_of(head_unit)
    assert source.hierarchy(soon()) is None
    assert "could not be written" in source.hierarchies.problems[UIAUTOMATOR2]


def test_no_hierarchy_writes_nothing_to_the_device(head_unit, source_of):
    before = dict(head_unit.device.files)
    source = source_of(head_unit, no_hierarchy=True)
    source.grab(soon())
    assert source.hierarchy(soon()) is None
    assert head_unit.device.files == before
    assert not [c for c in head_unit.commands if "uiautomator" in c or c.startswith("sync")]


def test_the_servers_own_lines_do_not_crowd_the_log(head_unit, link_to):
    source = AdbSource(link_to(head_unit))
    head_unit.crash("com.example.media")
    head_unit.faults.invisible_views = 300
    source.hierarchy(soon())
    log = source.log_tail(soon())
    assert "FATAL EXCEPTION" in log
    assert "dumpWindowHierarchy" not in log
