"""Locating labelled controls from pixels alone, checked against each screen's hierarchy.

python -m benchmarks.locating CORPUS [--verbose]
"""

import argparse
import re
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

from rapidocr import RapidOCR

from benchmarks.bench import fresh_sidecar, print_table
from benchmarks.judge_speed import STOCK
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import StillSource
from device_agent._driving.actions.hierarchy_search import HierarchySearch
from device_agent._tools.evaluation.cases import read_cases
from device_agent._tools.evaluation.selection import Part, part_of
from device_agent_protos.clock import Deadline
from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import LocateRequest

OUTCOMES = ("inside", "ambiguous", "not found", "elsewhere")
LONGEST_LABEL = 40


def controls(seen):
    """Each text that one view has, that can be reached, and that is in something clickable."""
    tree = HierarchySearch(seen)
    counts = Counter(fold(node.text) for node in tree.nodes)
    for at, node in enumerate(tree.nodes):
        # A switch lists a state that it does not draw, and icon fonts use private characters.
        if node.class_name.endswith(("Switch", "ToggleButton")):
            continue
        label, owner = " ".join(re.sub("[\ue000-\uf8ff]", "", node.text).split()), node
        while not (owner.clickable or owner.checkable) and owner.parent >= 0:
            owner = tree.nodes[owner.parent]
        is_label = any(map(str.isalnum, label)) and len(label) <= LONGEST_LABEL
        is_control = owner.clickable or owner.checkable
        if is_label and is_control and counts[fold(node.text)] == 1 and tree.is_reachable(at):
            yield label, owner.bounds


def outcomes(case, settings, sidecar):
    deadline = Deadline.after(600)
    source = StillSource.read(case.image, case.hierarchy)
    checker = Checker(source, settings, sidecar=sidecar)
    blind = checker.observe(deadline, hierarchy=False)
    screen = checker.screen(blind)
    for label, bounds in controls(checker.observe(deadline)):
        matches = sidecar.locate(LocateRequest(screen=screen, target=label), deadline).matches
        if len(matches) != 1:
            yield label, "ambiguous" if matches else "not found"
        else:
            point = Box.from_wire(matches[0].box).mapped(blind.view.to_device).centre
            yield label, "inside" if bounds.contains(*point) else "elsewhere"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds cases.jsonl")
    parser.add_argument("--verbose", action="store_true", help="list misses, held-out apart")
    given = parser.parse_args()
    cases = read_cases(given.corpus / "cases.jsonl", hierarchies=True)
    tallies, referee = defaultdict(Counter), RapidOCR(params=STOCK)
    with fresh_sidecar() as settings, SidecarClient(settings) as sidecar:
        for case in {case.image: case for case in cases if case.hierarchy}.values():
            # A hierarchy also lists what is covered or cut off, so stock OCR says what is drawn.
            drawn = "\n".join(map(fold, referee(StillSource.read(case.image).pixels).txts or ()))
            for label, outcome in outcomes(case, settings, sidecar):
                groups = ["listed once"] + ["and drawn once"] * (drawn.count(fold(label)) == 1)
                for group, part in product(groups, ("all", part_of(case))):
                    tallies[f"{group}, {part}"][outcome] += 1
                if given.verbose and outcome != "inside" and part_of(case) is Part.TUNING:
                    print(case.image.name, outcome, label)
    print_table(
        ["Labels, screens", "Controls", *map(str.capitalize, OUTCOMES)],
        (
            [group, n.total(), *(f"{n[o]} ({n[o] / n.total():.1%})" for o in OUTCOMES)]
            for group, n in sorted(tallies.items())
        ),
    )


if __name__ == "__main__":
    main()
