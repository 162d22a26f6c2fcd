"""A simulated device on a TCP port, and the handles by which a test steers it."""

import itertools
import socket
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Self

import numpy as np

from device_agent._core.errors import UsageError
from device_agent._simulator.device import FIRST_PANEL_ID, Cut, SimulatedDevice, When
from device_agent._simulator.models import MODELS
from device_agent._simulator.services import serve
from device_agent._simulator.transport import Transport
from device_agent._simulator.ui.display import SimulatedDisplay, Slide
from device_agent._simulator.ui.parts import page, text_windows
from device_agent._simulator.ui.state import UiState
from device_agent._simulator.ui.views import UiView
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_LOOPBACK = "127.0.0.1"
# Beyond int64, as on devices.
_virtual_ids = itertools.count(11529215049243506835)


class Simulator:
    """Listens from construction until `close`. `adb connect` takes its `serial`."""

    def __init__(
        self,
        model: str = "head-unit",
        *,
        sdk: int = 34,
        size: tuple[int, int] | None = None,
        port: int = 0,
    ) -> None:
        if model not in MODELS:
            raise UsageError(f"{model!r} cannot be simulated; choose from {', '.join(MODELS)}")
        self.device = device = SimulatedDevice(MODELS[model], sdk, size or MODELS[model].size)
        self.state, self.faults, self.costs = device.state, device.faults, device.costs
        self.inputs, self.commands, self.displays = device.inputs, device.commands, device.displays
        device.drop_links = self.drop_link
        self._transports: set[Transport] = set()
        self._closed = False
        self._listener = _listen(port)
        self.port: int = self._listener.getsockname()[1]
        self.serial = f"{_LOOPBACK}:{self.port}"
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        with suppress(OSError):  # Closing a socket does not wake the thread that waits on it.
            socket.create_connection((_LOOPBACK, self.port), 5).close()
        self._acceptor.join()
        self.drop_link()

    def drop_link(self) -> None:
        for transport in list(self._transports):
            transport.drop()

    def abandon_link(self) -> None:
        """As after a power cut: the link stays open and silent, while a new one would work."""
        for transport in list(self._transports):
            transport.abandoned = True

    def cut_link(self, when: When, nth: int = 1, *, matching: str = "") -> None:
        """Drops the link once, at the nth command from now that matches a regular expression.

        Before, the command never runs. After, it runs and its reply is lost.
        """
        self.device.cut = Cut(nth, when, matching)

    def reboot(self) -> None:
        self.device.reboot()

    def crash(self, package: str | None = None) -> None:
        self.device.crash(package or self.state.package)

    def anr(self, package: str | None = None) -> None:
        self.device.anr(package or self.state.package)

    def show_text(self, *lines: str, display: int = 0) -> None:
        """In place of the display's own screens."""
        self.displays[display].content = text_windows(lines)

    def show(self, views: Callable[[UiState, Box], Iterable[UiView]], *, display: int = 0) -> None:
        """A page of one's own, built from `ui.parts`, in place of the display's screens."""
        self.displays[display].content = page(views)

    def replay(self, slides: Sequence[Slide], *, display: int = 0) -> None:
        """In place of the display's own screens. The last slide stays."""
        self.displays[display].replay(slides)

    def add_display(self, name: str, size: tuple[int, int], *, virtual: bool = False) -> int:
        """One that shows its own name. Gives its logical id."""
        number = max(1, *self.displays) + 1
        surface = next(_virtual_ids) if virtual else FIRST_PANEL_ID + 257 * number
        content = text_windows([name])
        self.displays[number] = SimulatedDisplay(number, name, size, surface, content, 360, virtual)
        return number

    def recreate_virtual_display(self, display: int) -> None:
        self.displays[display].surface_id = next(_virtual_ids)

    def fold(self) -> None:
        """A foldable changes to its other panel."""
        if self.device.idle_panel is None:
            raise UsageError("only the foldable folds")
        display, idle = self.displays[0], self.device.idle_panel
        self.device.idle_panel = (display.surface_id, display.panel_size)
        display.surface_id, display.panel_size = idle

    def pixels(self, display: int = 0) -> Pixels:
        """What the display shows now, without going through adb."""
        image = self.displays[display].shot(self.state).image
        return np.ascontiguousarray(np.asarray(image)[:, :, 2::-1])

    def box_of(self, label: str, display: int = 0) -> Box:
        """Where a text or description is now, in pixels."""
        return self.displays[display].box_of(self.state, label)

    def _accept(self) -> None:
        with self._listener:
            while not self._closed:
                peer, _ = self._listener.accept()
                if self._closed or self.device.uptime_s < self.costs.boot_s / 2:
                    peer.close()
                    continue
                transport = Transport(peer, self.device, serve)
                self._transports.add(transport)
                threading.Thread(target=self._talk, args=(transport,), daemon=True).start()

    def _talk(self, transport: Transport) -> None:
        transport.run()
        self._transports.discard(transport)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise UsageError(f"port {port} is in use or not allowed; choose another") from error
