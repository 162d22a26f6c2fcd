"""Holds the flow that is being recorded, and saves it."""

from dataclasses import dataclass
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes, save
from device_agent._core.result import Result
from device_agent._driving.actions.steps import Step
from device_agent._driving.flows.writing import flow_text


@dataclass
class Entry:
    step: Step
    weakness: str = ""
    result: Result | None = None
    """Of the last time that it was done."""


class Draft:
    """Knows each step by a number. A removed one is kept, so that the page can put it back."""

    def __init__(self, file: Path) -> None:
        self.file, self.name = file, ""
        self.order: list[int] = []
        self._entries: list[Entry] = []
        self._written: dict[Path, bytes] = {}
        self._saved_steps: list[Step] = []
        _check_destination(file, None)

    @property
    def steps(self) -> list[Step]:
        return [self._entries[number].step for number in self.order]

    @property
    def is_unsaved(self) -> bool:
        return bool(self.order) and self.steps != self._saved_steps

    def entry(self, number: int) -> Entry:
        if not 0 <= number < len(self._entries):
            raise UsageError("there is no such step; reload the page")
        return self._entries[number]

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        self.order = [*self.order, len(self._entries) - 1]

    def reorder(self, numbers: list[int]) -> None:
        """Make the flow these steps, in this order."""
        for number in numbers:
            self.entry(number)
        self.order = list(dict.fromkeys(numbers))

    def text(self) -> str:
        return flow_text(self.name or self.file.stem, self.steps)

    def save(self, file: Path, name: str) -> None:
        """Write the flow. Only a file that is still as the studio wrote it is replaced."""
        if not self.order:
            raise UsageError("there is no step to save yet")
        _check_destination(file, self._written.get(file.resolve()))
        data = flow_text(name or file.stem, self.steps).encode()
        save(file, data)
        self._written[file.resolve()] = data
        self.file, self.name, self._saved_steps = file, name, self.steps


def _check_destination(file: Path, ours: bytes | None) -> None:
    if file.suffix.lower() not in (".yaml", ".yml") or not str(file).isprintable():
        raise UsageError(f"{file}: a flow's file name ends in .yaml")
    if file.exists() and read_bytes(file) != ours:
        how = "was edited since it was saved" if ours else "exists already"
        raise UsageError(f"{file}: {how}; save under another name")
