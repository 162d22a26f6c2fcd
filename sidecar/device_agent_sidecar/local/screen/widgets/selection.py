"""Whether a tab, row or chip is drawn as the chosen one of its group."""

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.widgets.highlight import Cue, chosen
from device_agent_sidecar.local.screen.widgets.peers import Group, groups_at
from device_agent_sidecar.local.screen.widgets.rows import line_height
from device_agent_sidecar.local.screen.widgets.survey import Survey

# That the label is not chosen rests on one sign at a neighbour, which may mean something else.
_ONE_SIGN_ELSEWHERE = 0.98


def stands_out(survey: Survey, label: Box, name: str) -> Finding | None:
    """None where nothing sets the label or any of its siblings apart."""
    scene = survey.scene
    size = line_height(scene, label)
    votes = _votes(survey, label, size)
    if not votes:
        return None
    group, cue = max(votes, key=lambda vote: vote[1].sureness)
    own = cue.index == group.own
    boxes = (label, Box.around(ink.box for ink in group.items).grown(size, 3 * size))
    if any((other.index == peers.own) != own for peers, other in votes):
        seen = f"{name} stands out in one way, and a neighbour in another"
        return Finding.doubt(Cause.AMBIGUOUS, seen, boxes)
    where = scene.where(group.items[cue.index].box)
    subject = name if own else f"not {name} but its neighbour at {where}"
    line = "row" if group.horizontal else "column"
    several = len({other.name for _, other in votes}) > 1
    sureness = cue.sureness if own or several else min(cue.sureness, _ONE_SIGN_ELSEWHERE)
    return Finding(
        truth=sureness if own else 1 - sureness,
        seen=f"{subject} stands out by its {cue.name}",
        boxes=boxes,
        steps=(f"compared with {len(group.items) - 1} others in its {line}",),
    )


def _votes(survey: Survey, label: Box, size: int) -> list[tuple[Group, Cue]]:
    groups = groups_at(survey, label, size, icon=label.width <= 1.35 * label.height)
    votes = [(group, cue) for group in groups for cue in chosen(survey, group, size)]
    if all(len(group.items) == 2 for group in groups):
        return votes
    # Two items that merely line up are no group, where a real one is to hand.
    return [(g, cue) for g, cue in votes if len(g.items) > 2 or cue.name == "underline"]
