"""Puts pictures and evidence into Robot's log."""

from html import escape
from pathlib import Path

from robot.api import logger
from robot.libraries.BuiltIn import BuiltIn
from robot.utils import get_link_path

from device_agent import Result


def in_output_folder(name: str) -> Path:
    return Path(BuiltIn().get_variable_value("${OUTPUT DIR}"), name)


def show_picture(path: Path) -> None:
    link = _link(path)
    logger.info(f'<a href="{link}"><img src="{link}" width="640"></a>', html=True)


def show_evidence(result: Result) -> None:
    if not result.evidence:
        return
    folder = Path(result.evidence)
    if (picture := folder / "annotated.png").is_file():
        show_picture(picture)
    links = (
        f'<a href="{_link(file)}">{escape(file.name)}</a>' for file in sorted(folder.iterdir())
    )
    logger.info(f"Evidence: {' · '.join(links)}", html=True)


def _link(path: Path) -> str:
    log = BuiltIn().get_variable_value("${LOG FILE}")
    base = in_output_folder("") if log == "NONE" else Path(log).parent
    return escape(get_link_path(str(path), str(base)))
