"""`device_agent demo`"""

from contextlib import closing

from device_agent._checking.checker import Checker
from device_agent._cli import options as shared
from device_agent._cli.output import print_result
from device_agent._core.errors import DeviceAgentError
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings, load_settings
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import private_server
from device_agent._devices.adb.source import AdbSource
from device_agent._simulator.simulator import Simulator
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest

app = shared.new_app()

_CLAIMS = {
    '"Bluetooth" is visible': Verdict.PASS,
    "the Bluetooth switch is on": Verdict.FAIL,
    "the page looks calm and easy to read while driving": Verdict.INCONCLUSIVE,
}
_START_S = 120.0
_NEXT = """\
To try your own claims, run `device_agent simulate`, or plug in a device and run
`device_agent doctor`. Then: device_agent assert '"Navigation" is visible'"""


@app.command()
def demo() -> None:
    """See a pass, a fail and a doubt on a simulated head unit. It needs no hardware and no key."""
    # The user's own device, models and sidecar have no part in it.
    settings = Settings(home=load_settings().home)
    print("Starting a simulated head unit on its Settings page, an adb server and the sidecar...")
    with private_server() as server, Simulator("head-unit") as unit:
        unit.state.open("settings")
        deadline = Deadline.after(_START_S)
        link = Link.open(unit.serial, deadline, server=server)
        with closing(AdbSource(link, home=settings.home, owns_link=True)) as source:
            checker = Checker(source, settings)
            checker.sidecar.describe(DescribeRequest(), deadline)
            verdicts = [_show(checker, claim) for claim in _CLAIMS]
    if verdicts != list(_CLAIMS.values()):
        raise DeviceAgentError("these are not the verdicts to expect; run `device_agent doctor`")
    print(f"\n{_NEXT}")


def _show(checker: Checker, claim: str) -> Verdict:
    print(f"\n$ device_agent assert '{claim}'", flush=True)
    (result,) = checker.check([claim])
    print_result(result)
    return result.verdict
