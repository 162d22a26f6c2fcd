"""What Jenkins and GitLab each need of a JUnit file. Their variables tell which one runs us."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from device_agent._results.store.evidence_folder import ANNOTATED
from device_agent._results.store.run_model import CaseRecord


def class_name(suite: str) -> str:
    """Jenkins splits it at its last dot, and would show `flows/a.yaml` as the class `yaml`."""
    if "JENKINS_URL" not in os.environ:
        return suite
    file, bracket, device = suite.partition(" [")
    parts = re.split(r"[/\\]", re.sub(r"\.(ya?ml|py)$", "", file) + bracket + device)
    return ".".join(part.replace(".", "_") for part in parts if part)


def attachments(case: CaseRecord, report: Path) -> Iterator[str]:
    """A line for each red step's picture, in the form that both servers look for."""
    for step in case.steps:
        evidence = step.result.evidence if step.result is not None else None
        if evidence and step.verdict != "pass" and (Path(evidence) / ANNOTATED).is_file():
            yield f"[[ATTACHMENT|{_reachable(Path(evidence) / ANNOTATED, report)}]]"


def _reachable(picture: Path, report: Path) -> str:
    """GitLab shows only a file inside the project, named relative to it."""
    if named := os.environ.get("CI_PROJECT_DIR"):
        project, shown = Path(named).resolve(), picture.resolve()
        # A picture that cannot be brought there must not cost the report.
        with suppress(OSError, ValueError):
            if shown.is_relative_to(project):
                return shown.relative_to(project).as_posix()
            folder = report.resolve().with_name(f"{report.stem}-pictures")
            copy = (folder / f"{picture.parent.name}.png").relative_to(project)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(picture, project / copy)
            return copy.as_posix()
    return str(picture)
