"""What became of one read."""

from dataclasses import dataclass, fields

from device_agent._core.result import Result
from device_agent_protos.common.values import READ


@dataclass(frozen=True, kw_only=True)
class Reading(Result):
    """A result with the value that was read. Unless its verdict is `pass`, it holds no value."""

    text: str | None = None
    """Empty for an empty field. For a list, its entries, one a line."""
    number: float | None = None
    """None unless the text is one number that can be read in only one way."""
    unit: str | None = None
    entries: tuple[str, ...] | None = None
    """The visible entries of a list, in order; None for anything else."""

    def __post_init__(self) -> None:
        # A value may be withdrawn after it was read, as by a crash or a missing witness.
        for name in () if self else ("text", "number", "unit", "entries"):
            object.__setattr__(self, name, None)

    def __str__(self) -> str:
        """The text, so that a reading can stand in a claim as a flow's variable does."""
        return repr(self) if self.text is None else self.text


def as_reading(result: Result) -> Reading:
    """Make a reading that has no value yet."""
    values = {field.name: getattr(result, field.name) for field in fields(Result)}
    return Reading(**{**values, "kind": READ})
