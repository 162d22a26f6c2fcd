"""One claim about one screen, and all that a model is told and shown with it."""

from dataclasses import dataclass
from functools import cached_property

from device_agent_protos import pictures
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from device_agent_protos.v1.screen_pb2 import Reference
from device_agent_sidecar.cloud import prompts
from device_agent_sidecar.cloud.model_images import ModelImages
from device_agent_sidecar.cloud.providers.base import Image, PictureLimits

_MAX_REFERENCES = 3


@dataclass
class ClaimPrompt:
    request: JudgeRequest
    claim: str
    exhibit: ModelImages
    focus: Box | None = None

    @cached_property
    def references(self) -> list[Reference]:
        claim = _words(self.claim)
        named = [item for item in self.request.references if _words(item.name) in claim]
        return named[:_MAX_REFERENCES]

    @cached_property
    def briefing(self) -> str:
        lines = prompts.briefing(self.exhibit, self.request.cloud)
        for name, wire_box in sorted(self.request.screen.regions.items()):
            box = Box.from_wire(wire_box)
            if _words(name) in _words(self.claim) and box.overlaps(self.exhibit.area):
                place = prompts.place_of(box, self.exhibit)
                lines.append(f"The region {prompts.quoted(name)} is {place}.")
        return "".join(f"{line}\n" for line in lines)

    def images(self, limits: PictureLimits, *, enlarged: bool) -> tuple[Image, ...]:
        exhibit = self.exhibit
        screen = exhibit.enlarged(self.focus, limits) if enlarged else exhibit.images(limits)
        return screen + tuple(self._icons(limits))

    def _icons(self, limits: PictureLimits) -> list[Image]:
        icons = []
        for reference in self.references:
            pixels = pictures.from_wire(reference.picture)
            # A baseline is a whole screen, and may show what this one has redacted.
            if pixels.size <= self.exhibit.frame.size / 16 and not reference.masked:
                caption = f"Not the screen, but what {prompts.quoted(reference.name)} looks like:"
                icons.append(self.exhibit.image(caption, pixels, limits))
        return icons


def _words(text: str) -> str:
    return text.casefold().replace("_", " ").replace("-", " ")
