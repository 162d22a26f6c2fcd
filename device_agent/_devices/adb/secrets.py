"""The secrets that were typed on a device, and how to know them in its hierarchy and its log."""

import json
import re
from dataclasses import replace

from device_agent._core.source import Hierarchy, Node

# A shorter run of characters turns up everywhere by chance, so it counts only in a text field.
_TELLING_CHARS = 4
_HIDDEN = "•••"
# Recent releases of adbd log each command.
_TYPING_COMMAND = re.compile(r"\binput\b.* text ")


class Secrets:
    """False until a secret has been added."""

    def __init__(self) -> None:
        self._texts: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._texts)

    def add(self, text: str) -> None:
        self._texts.add(text)

    def shown_by(self, node: Node) -> bool:
        """Whether the view's words give a secret away."""
        if any(map(self._is_in, (node.text, node.description, node.hint))):
            return True
        if node.password:
            # It shows the last character for a moment.
            return bool(self) and "•" in node.text and bool(node.text.strip("•"))
        return node.is_field and any(_share_a_run(text, node.content) for text in self._texts)

    def without(self, hierarchy: Hierarchy) -> Hierarchy:
        """The hierarchy with no secret. A field keeps its id and hint, so it can still be named."""
        nodes = (self._silenced(node) if self.shown_by(node) else node for node in hierarchy.nodes)
        return replace(hierarchy, nodes=tuple(nodes))

    def out_of_log(self, log: str) -> str:
        """The log without the lines that hold a secret."""
        if not self:
            return log
        lines = log.splitlines(keepends=True)
        return "".join(n for n in lines if not (_TYPING_COMMAND.search(n) or self._is_in(n)))

    def out_of_message(self, message: str) -> str:
        """The message with a word in place of each secret."""
        for text in sorted(self._texts, key=len, reverse=True):
            if len(text) >= _TELLING_CHARS:
                message = message.replace(text, "(secret)")
        return message

    def _silenced(self, node: Node) -> Node:
        hint = "" if self._is_in(node.hint) else node.hint
        return replace(node, text=node.text and _HIDDEN, description="", hint=hint)

    def _is_in(self, words: str) -> bool:
        # By bytes, since two Chinese characters tell as much as a short word.
        telling = [text for text in self._texts if len(text.encode()) >= _TELLING_CHARS]
        forms = {_bare(form) for text in telling for form in (text, json.dumps(text)[1:-1])}
        return any(form in _bare(words) or form in words for form in forms)


def _bare(text: str) -> str:
    """Without case and separators, which fields and apps change at will."""
    return re.sub(r"[\W_]", "", text.casefold()) or text


def _share_a_run(secret: str, content: str) -> bool:
    """Whether a field holds part of the secret, as after a deletion or at its maximum length."""
    secret, content = _bare(secret), _bare(content)
    size = min(_TELLING_CHARS, len(secret), len(content))
    runs = (secret[at : at + size] for at in range(len(secret) - size + 1))
    return size > 0 and any(run in content for run in runs)
