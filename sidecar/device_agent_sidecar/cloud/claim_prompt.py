"""Gathers all that a model is told and shown with one claim about one screen."""

from dataclasses import dataclass
from functools import cached_property

from device_agent_protos import fingerprint, pictures
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import STATE_MARK
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from device_agent_protos.v1.screen_pb2 import Reference
from device_agent_sidecar.cloud import prompts
from device_agent_sidecar.cloud.model_images import ModelImages
from device_agent_sidecar.cloud.providers.base import Image, PictureLimits

_MAX_REFERENCES = 3


@dataclass
class ClaimPrompt:
    """A claim, the screen that is shown with it, and the place to enlarge."""

    request: JudgeRequest
    claim: str
    shown: ModelImages
    focus: Box | None = None
    means: str = ""
    """What the team says that the claim means. No model is told, but it may name pictures."""
    about_absence: bool = False

    @cached_property
    def ignorable(self) -> list[Box]:
        """The regions that may change without a new question, unless the verdict rests on them."""
        screen = self.request.screen
        regions = fingerprint.ignorable(
            self.shown.frame,
            f"{self.claim} {self.means}",
            masked=map(Box.from_wire, screen.masked),
            # What is said to be absent may be the very thing that blinks.
            live=() if self.about_absence else map(Box.from_wire, screen.live),
            clock=map(Box.from_wire, screen.clock),
        )
        return [box for box in regions if box.overlaps(self.shown.area)]

    @cached_property
    def references(self) -> list[Reference]:
        """The reference pictures that the claim names."""
        claim, references = _words(f"{self.claim} {self.means}"), self.request.references
        named = [one for one in references if _words(one.name.partition(STATE_MARK)[0]) in claim]
        return named[:_MAX_REFERENCES]

    @cached_property
    def briefing(self) -> str:
        """The lines before the claim: what the screen is, and where its named regions are."""
        lines = prompts.briefing(self.shown, self.request.cloud)
        for name, wire_box in sorted(self.request.screen.regions.items()):
            box = Box.from_wire(wire_box)
            if _words(name) in _words(self.claim) and box.overlaps(self.shown.area):
                place = prompts.place_of(box, self.shown)
                lines.append(f"The region {prompts.quoted(name)} is {place}.")
        return "".join(f"{line}\n" for line in lines)

    def images(self, limits: PictureLimits, *, enlarged: bool) -> tuple[Image, ...]:
        """Return the screen and the reference icons, cut to fit a provider."""
        shown = self.shown
        screen = shown.enlarged(self.focus, limits) if enlarged else shown.images(limits)
        return screen + tuple(self._icons(limits))

    def _icons(self, limits: PictureLimits) -> list[Image]:
        icons = []
        for reference in self.references:
            pixels = pictures.from_wire(reference.picture)
            # A baseline is a whole screen, and may show what this one has redacted.
            if pixels.size <= self.shown.frame.size / 16 and not reference.masked:
                caption = f"Not the screen, but what {prompts.quoted(reference.name)} looks like:"
                icons.append(self.shown.image(caption, pixels, limits))
        return icons


def _words(text: str) -> str:
    return text.casefold().replace("_", " ").replace("-", " ")
