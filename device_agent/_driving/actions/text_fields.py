"""What the text fields of a screen hold, and whether typed text has arrived in them."""

import re
from dataclasses import dataclass

from device_agent._core.source import Hierarchy, Node


@dataclass(frozen=True)
class TextFields:
    """The text fields in one hierarchy, which must not have been redacted."""

    nodes: tuple[Node, ...]

    @classmethod
    def of(cls, hierarchy: Hierarchy | None) -> "TextFields":
        return cls(tuple(node for node in (hierarchy.nodes if hierarchy else ()) if node.is_field))

    @property
    def focused(self) -> Node | None:
        return next((node for node in self.nodes if node.focused), None)

    def gained(self, text: str, earlier: "TextFields") -> bool | None:
        """Whether the text has arrived since `earlier`; None if the fields cannot tell."""
        field = earlier.focused
        if field is None or not any(_is_same(field, node) for node in self.nodes):
            return None
        # A code may run on from one box into the next, so all of them are compared as well.
        pairs = [
            ("".join(n.content for n in earlier.nodes), "".join(n.content for n in self.nodes))
        ]
        if self.focused and _is_same(field, self.focused):
            pairs.append((field.content, self.focused.content))
        if not field.password:
            return any(_gained(before, now, text) for before, now in pairs)
        if pairs[-1] == ("", ""):  # Some releases list a password as nothing at all.
            return None
        return any(_gained_bullets(before, now, text) for before, now in pairs)


def _is_same(one: Node, other: Node) -> bool:
    return (one.package, one.resource_id) == (other.package, other.resource_id)


def _gained(before: str, now: str, text: str) -> bool:
    """A field may change the case and add separators, as it does to a telephone number."""
    # Only before a letter or digit: gaps that could be the text's own marks make matching explode.
    parts = (r"[\W_]{0,2}" * (at > 0 and c.isalnum()) + _as_listed(c) for at, c in enumerate(text))
    pattern = re.compile("".join(parts), re.IGNORECASE)
    # Typing replaces a selection, and before Android 8 a hint passes for the field's text.
    replaced = now != before and pattern.fullmatch(now) is not None
    return replaced or len(pattern.findall(now)) > len(pattern.findall(before))


def _as_listed(character: str) -> str:
    if character == " ":
        return r"[\s-]"
    # Dumps turn an emoji into two dots or question marks.
    return rf"(?:{character}|[.?]{{2}})" if character > "\uffff" else re.escape(character)


def _gained_bullets(before: str, now: str, text: str) -> bool:
    return len(now) >= len(before) + len(text) or (now != before and len(now) == len(text))
