"""Looking for a target on one screen: in the hierarchy, then in the pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

from device_agent._core.observation import Observation
from device_agent._core.result import Verdict
from device_agent._driving.actions import pixel_search
from device_agent._driving.actions.candidates import Candidate, closest, in_reading_order, listing
from device_agent._driving.actions.hierarchy_search import HierarchySearch
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped
from device_agent._driving.actions.target import Target
from device_agent_protos.causes import Cause


@dataclass(frozen=True)
class ScreenSearch:
    """One target, looked for on one observation."""

    context: StepContext
    seen: Observation
    target: Target
    switch: bool = False
    """The switch or checkbox that the target names is wanted, not the name itself."""

    @cached_property
    def hierarchy(self) -> HierarchySearch:
        """The search of the observation's hierarchy, which may be empty."""
        return HierarchySearch(self.seen)

    @cached_property
    def texts(self) -> list[Candidate]:
        """All that the screen says."""
        listed = [
            self.hierarchy.candidate(at)
            for at, node in enumerate(self.hierarchy.nodes)
            if (node.text or node.description) and self.hierarchy.is_reachable(at)
        ]
        return listed or pixel_search.everything(self.context, self.seen)

    def exact(self) -> list[Candidate]:
        """The places that match the target as it is written, without healing."""
        target = self.target
        listed = self.offered(self._listed())
        if listed or (target.resource_id and self.hierarchy.nodes) or self.seen.frame.asleep:
            return listed
        if not (target.label or target.picture):
            return []
        return pixel_search.matches_in(
            pixel_search.ask(self.context, self.seen, target, switch=self.switch), self.seen
        )

    def offered(self, views: list[int]) -> list[Candidate]:
        """These views as candidates, or their switches if a switch is wanted."""
        return self.hierarchy.switches(views) if self.switch else self.hierarchy.touchable(views)

    def for_label(self, label: str) -> "ScreenSearch":
        """The same search for another label."""
        return replace(self, target=Target(label=label))

    def only(self, matches: list[Candidate]) -> Candidate | None:
        """The one match that the target means. Raises for several, since a guess could be wrong."""
        matches = in_reading_order(matches)
        if self.target.index is not None:
            matches = matches[self.target.index : self.target.index + 1]
        elif self.target.near and matches:
            landmarks = replace(self.for_label(self.target.near), switch=False)
            landmark = landmarks.only(landmarks.exact())
            matches = closest(matches, landmark.box, self.seen.frame.size) if landmark else []
        if len(matches) > 1:
            self.context.boxes = tuple(match.box for match in matches)
            raise Stopped(
                Verdict.INCONCLUSIVE,
                Cause.AMBIGUOUS,
                f"{len(matches)} places match {self.target}: {listing(matches)}; "
                "choose one with near, index or resource_id",
                expected=f"one {self.target}",
                seen=listing(matches),
            )
        return matches[0] if matches else None

    def _listed(self) -> list[int]:
        label, resource_id = self.target.label, self.target.resource_id
        named = self.hierarchy.with_label(label) if label else []
        if not resource_id:
            return named
        views = self.hierarchy.with_id(resource_id)
        if label:
            return [at for at in views if any(self.hierarchy.belong_together(n, at) for n in named)]
        return views
