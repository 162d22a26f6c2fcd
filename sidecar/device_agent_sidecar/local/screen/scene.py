"""Gives every local check one screen, with its elements, its text and its reference pictures."""

from collections.abc import Iterable

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1 import screen_pb2
from device_agent_sidecar.local.reading.first_look import FirstLook, padded
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.screen_text import ScreenText
from device_agent_sidecar.local.reading.script_text import ScriptText
from device_agent_sidecar.local.reading.scripts import script_of
from device_agent_sidecar.local.screen.networks.detector import Detection, detect
from device_agent_sidecar.local.screen.page import Page, page_of
from device_agent_sidecar.local.screen.strips import with_tabs_apart
from device_agent_sidecar.local.screen.terms import Kind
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
    def first_look(self) -> FirstLook:
        """The quick search for a whole label."""
        return FirstLook(self, self.text, self._modelled_lines)

    def in_script_of(self, wanted: str) -> ScriptText | None:
        """Return the second recogniser's search, if a text is in a script that needs it."""
        script = script_of(wanted)
        return ScriptText(self, self.text, self.reader.workers, script, wanted) if script else None

    def unreadable_script(self, wanted: str) -> str:
        """Say why no recogniser can read a text, or return ""."""
        if other := self.in_script_of(wanted):
            return other.lack
        return "" if self.text.can_read(wanted) else "the recogniser cannot read that script"

    def unread(self, wanted: str, within: Box) -> list[Box]:
        """Return places that look like text, could hold `wanted`, and could not be read."""
        other = self.in_script_of(wanted)
        return other.unread(within) if other else self.text.unread(wanted, within)

    @property
    def page(self) -> Page:
        """The screen model of these pixels."""
        return self.memo("page", lambda: page_of(self.frame, *self._detected))

    @property
    def _detected(self) -> tuple[Pixels, list[Detection]]:
        return self.memo("detected", lambda: with_tabs_apart(self.pixels, *detect(self.pixels)))

    def _modelled_lines(self) -> list[Box]:
        def lines() -> list[Box]:
            working, found = self._detected
            boxes = (one.on(self.frame, working) for one in found if one.kind is Kind.TEXT)
            return [padded(box).intersection(self.frame) for box in boxes]

        return self.memo("modelled lines", lines)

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
