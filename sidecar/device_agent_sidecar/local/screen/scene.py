"""Gives every local check one screen, with its elements, its text and its reference pictures."""

from collections.abc import Iterable

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1 import screen_pb2
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.screen_text import ScreenText
from device_agent_sidecar.local.screen.networks.detector import Detection, detect
from device_agent_sidecar.local.screen.page import Page, page_of
from device_agent_sidecar.local.snapshot import Snapshot


class Scene(Snapshot):
    """A snapshot whose text can be read."""

    def __init__(
        self,
        screen: screen_pb2.Screen,
        reader: Reader,
        *,
        region: Box | None = None,
        references: Iterable[screen_pb2.Reference] = (),
    ) -> None:
        super().__init__(screen, reader.memos_of, region=region)
        self.reader = reader
        self.references = {reference.name: reference for reference in references}

    @property
    def text(self) -> ScreenText:
        """The screen's text, read only as far as it is asked for."""
        return ScreenText(self, self.reader)

    @property
    def page(self) -> Page:
        """The screen model of these pixels."""
        return self.memo("page", lambda: page_of(self.frame, *self._detected))

    @property
    def _detected(self) -> tuple[Pixels, list[Detection]]:
        return self.memo("detected", lambda: detect(self.pixels))

    def showing(self, picture: screen_pb2.Picture) -> "Scene":
        """The same view at another moment, of which there is no hierarchy."""
        screen = screen_pb2.Screen(
            frame=picture,
            unreadable=self.screen.unreadable,
            redacted=self.screen.redacted,
            regions=self.screen.regions,
            photographed=self.photographed,
            to_device=self.screen.to_device,
        )
        return Scene(screen, self.reader, region=self.region, references=self.references.values())
