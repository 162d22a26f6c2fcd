"""What both sides must agree on about a value that was read."""

from device_agent_protos.common.folding import fold
from device_agent_protos.v1.judge_pb2 import Value

# The `kind` of every result of a read.
READ = "read"


def same_value(one: Value, other: Value) -> bool:
    """Tell whether two readings differ in no more than case and spacing."""
    first, second = (
        [fold(text) for text in (value.entries if value.is_list else [value.text])]
        for value in (one, other)
    )
    return one.is_list == other.is_list and first == second


def list_value(entries: list[str]) -> Value:
    """Make the value of a list."""
    return Value(text="\n".join(entries), entries=entries, is_list=True)


def in_words(value: Value) -> str:
    """Word a value for a reason."""
    if value.is_list:
        return ", ".join(f'"{entry}"' for entry in value.entries) or "an empty list"
    return f'"{value.text}"'
