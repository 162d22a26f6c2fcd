"""Claims about a text's part in the layout: that it is the title, or first or last in its list."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Form,
    InOverlay,
    Ranked,
    Showing,
    Titled,
)
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.neighbours import aligned, like_sized, same_row
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.scene import Scene

_LIKELY, _UNLIKELY = 0.985, 0.04
_PHONE_STATUS_BAR_SHARE = 0.04
_HEAD_UNIT_STATUS_BAR_SHARE = 0.1


def check_title(finder: Finder, claim: Titled) -> Finding:
    target = replace(claim.target, noun="title")
    search = finder.search_for(target)
    labels = search.every()
    if not labels:
        return search.not_found()
    dialog = finder.overlay(Showing(Overlay.DIALOG))
    panel = dialog.boxes[0] if dialog.truth > NO_IDEA and dialog.boxes else None
    findings = []
    for label in labels:
        inside = panel if panel and panel.contains(*label.box.centre) else None
        truth = _is_title(finder.scene, label.box, inside)
        verdict = {_LIKELY: "as the title", _UNLIKELY: "but not as the title"}.get(
            truth, "perhaps as the title"
        )
        # A page is known by more than its title, and a card or section has a title of its own.
        open_to_doubt = claim.target.noun == "page" or any(
            not isinstance(p, InOverlay) for p in target.places
        )
        undecided = truth == NO_IDEA or (truth == _UNLIKELY and open_to_doubt)
        finding = Finding(
            truth=truth,
            seen=f"{search.account(label)}, {verdict}",
            cause=Cause.LOW_CONFIDENCE if undecided else None,
            by_hierarchy=label.sighting.by_hierarchy,
        )
        findings.append(resting_on(finding, label))
    return max(findings, key=lambda finding: finding.truth)


def check_rank(finder: Finder, claim: Ranked) -> Finding:
    search, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding):
        return labels
    if doubt := absence_doubt(finder.scene, search.area):
        return doubt
    if claim.target.form is not Form.TEXT:
        return Finding.doubt(Cause.UNPARSED_CLAIM, "the pre-check knows the order only of texts")
    findings = []
    for label in labels:
        truth, seen = _has_rank(finder.scene.text.boxes(search.area), label.box, claim.rank)
        cause = Cause.LOW_CONFIDENCE if truth == NO_IDEA else None
        finding = Finding(
            truth=truth,
            seen=f"{search.account(label)}, {seen}",
            cause=cause,
            from_absence=truth > NO_IDEA,
        )
        findings.append(replace(resting_on(finding, label), boxes=()))
    return agreed(findings)


def _is_title(scene: Scene, box: Box, panel: Box | None) -> float:
    frame = scene.frame
    portrait = frame.height > frame.width
    top = _PHONE_STATUS_BAR_SHARE * frame.height if portrait and not panel else 0
    # Shapes no wider than they are tall are icons.
    lines = [
        b
        for b in neighbours.apart_from(box, scene.text.boxes(panel))
        if b.centre[1] > top and b.width > 1.5 * b.height
    ]
    # Nor do the buttons beside a title, or a row of status icons, compete with it.
    higher = (line for line in lines if line.top < box.bottom)
    mute = {line for line in higher if not _is_content(scene.text.read(line))}
    lines = [line for line in lines if line not in mute]
    above = [line for line in lines if line.top < box.top and not same_row(line, box)]
    above = [line for line in above if line.height > 0.6 * box.height or panel]
    if not portrait and not panel:
        bar = _HEAD_UNIT_STATUS_BAR_SHARE * frame.height
        above = [line for line in above if line.centre[1] > bar or line.height > box.height]
    # Tabs are several texts of one size in the top row.
    peers = [
        b
        for b in lines
        if same_row(b, box)
        and b.height > 0.8 * box.height
        and neighbours.gap_x(b, box) < 0.25 * frame.width
    ]
    next_rows = [
        b
        for b in neighbours.underneath(box, lines)[:3]
        if aligned(b, box) and b.height >= 0.9 * box.height
    ]
    first_of_a_list = len(next_rows) >= 2 and not panel and box.centre[1] > 0.14 * frame.height
    high = panel is not None or box.centre[1] < 0.25 * frame.height
    if box.centre[1] > top and high and not above and not peers and not first_of_a_list:
        return _LIKELY
    rivals = [line for line in above if line.height >= 0.85 * box.height]
    return _UNLIKELY if len(rivals) >= 2 or (rivals and panel) else NO_IDEA


def _is_content(line: Line) -> bool:
    words = "".join(c for c in line.text if c.isalnum() or c == " ").strip()
    is_a_clock = re.fullmatch(r"\W*\d{1,2}:\d\d\b.{0,4}", line.text)
    commands = all(lexicon().has("COMMAND", word) for word in words.split())
    return line.confidence > 0.5 and not is_a_clock and not commands


def _has_rank(lines: list[Box], box: Box, rank: str) -> tuple[float, str]:
    peers = [
        line
        for line in neighbours.apart_from(box, lines)
        if like_sized(line, box) and line.width > 1.2 * line.height
    ]
    row = [peer for peer in peers if same_row(peer, box)]
    column = [peer for peer in peers if aligned(peer, box) and not same_row(peer, box)]
    across = rank.endswith("most") or (len(row) >= 2 and not column)
    siblings = row if across else column
    before = sum(peer.left < box.left if across else peer.top < box.top for peer in siblings)
    after = len(siblings) - before
    seen = f"with {before} like it before and {after} after"
    if (
        not siblings
        or (not across and len(row) >= 2)
        or rank not in ("1", "last", "leftmost", "rightmost")
    ):
        return NO_IDEA, seen
    outside = before if rank in ("1", "leftmost") else after
    # One or two in the same column may be a heading, a subtitle or a button.
    return (_LIKELY if not outside else _UNLIKELY if across or outside > 2 else NO_IDEA), seen
