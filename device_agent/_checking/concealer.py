"""What takes typed secrets out of each look, before it is judged or kept."""

from typing import Protocol

from device_agent._core.observation import View
from device_agent._core.source import Frame, Hierarchy
from device_agent_protos.clock import Deadline


class Concealer(Protocol):
    """Unlike a profile's redactions, a secret moves, so it is looked for on each frame."""

    @property
    def is_needed(self) -> bool:
        """Whether a secret has been typed."""

    def view(
        self, frame: Frame, view: View, hierarchy: Hierarchy | None, deadline: Deadline
    ) -> View:
        """The view with secrets painted over. `hierarchy` is of the same moment, and whole."""

    def hierarchy(self, hierarchy: Hierarchy) -> Hierarchy:
        """The hierarchy without secrets."""
