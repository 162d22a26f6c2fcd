"""The screen model on real screens, checked against each screen's hierarchy.

python -m benchmarks.screen_model PICTURE...

Each picture has its hierarchy beside it. The last column is the factor on the log-odds that fits
best: below 1 the model is too sure, above 1 too modest.
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path

import cv2

from benchmarks.bench import print_table
from device_agent._core.hierarchy.parse import parse_hierarchy
from device_agent_protos import pictures
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD, scaled
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Flag, Kind
from device_agent_sidecar.local.screen.toggles import toggles_of

SLOPES = [step / 10 for step in range(3, 31)]


def answers(scene, nodes):
    """Yield the question, the model's chance of yes, and the hierarchy's answer."""
    page, toggles = scene.page, toggles_of(scene)
    texts = [text for text in page.of_kind(Kind.TEXT) if text.chance(Flag.COVERED) < 0.5]
    for node in nodes:
        inside = [text for text in texts if share_inside(text.box, node.bounds) > 0.9]
        if node.class_name.endswith(("Switch", "CheckBox", "RadioButton", "CheckedTextView")):
            drawn = [one for one in toggles if share_inside(one.box, node.bounds) > 0.6]
            yield "A control is on", drawn[0].on if len(drawn) == 1 else 0.5, node.checked
        elif node.class_name.endswith(".Button") and node.text and len(inside) == 1:
            yield "A button is disabled", inside[0].chance(Flag.DISABLED), not node.enabled
        siblings = [other for other in nodes if other.parent == node.parent]
        alike = len(siblings) > 1 and all(one.class_name == node.class_name for one in siblings)
        if alike and sum(one.selected for one in siblings) == 1 and len(inside) == 1:
            yield "An item is selected", selection_at(scene, inside[0])[0], node.selected
    if any(node.resource_id.endswith("id/parentPanel") for node in nodes):
        yield "A listed dialog is showing", showing(scene, Overlay.POPUP).truth, True


def best_slope(pairs):
    def surprise(slope):
        return -sum(math.log(scaled(p if yes else 1 - p, slope)) for p, yes in pairs)

    return min(SLOPES, key=surprise)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, nargs="+")
    parser.add_argument("--verbose", action="store_true", help="list what is sure and wrong")
    given, reader, found = parser.parse_args(), Reader(), defaultdict(list)
    for path in given.pictures:
        xml = path.with_suffix(".xml").read_text(encoding="utf-8")
        scene = Scene(Screen(frame=pictures.to_wire(cv2.imread(str(path)))), reader)
        for question, chance, yes in answers(scene, parse_hierarchy(xml, origin=path.name).nodes):
            found[question].append((chance, yes))
            if given.verbose and (1 - chance if yes else chance) >= PASS_THRESHOLD:
                print(path.name, question, f"{chance:.3f}")
    rows = []
    for question, pairs in sorted(found.items()):
        sure = [(p > 0.5) == yes for p, yes in pairs if max(p, 1 - p) >= PASS_THRESHOLD]
        share = f"{len(sure) / len(pairs):.0%}"
        rows.append([question, len(pairs), share, sure.count(False), best_slope(pairs)])
    print_table(
        ["Question", "Asked", "Sure", "Sure, and against the hierarchy", "Best factor"], rows
    )


if __name__ == "__main__":
    main()
