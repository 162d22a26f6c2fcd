"""Lists the words that turn a label into its opposite, as "Not" does in "Not connected"."""

import re

from device_agent_protos.common.folding import fold

_WHOLE_WORDS = "not|no|non|never|cannot|un|dis|without|nicht|kein|keine|pas|sin"
# These touch the words beside them. Longer ones come first, so that they are found whole.
_UNSPACED = "n't|没有|尚未|无法|不能|不可|未能|禁止|不再|未被|未|不|无|没|非|勿"

NEGATIONS = frozenset(f"{_WHOLE_WORDS}|{_UNSPACED}".split("|"))
_NEGATION = re.compile(rf"\b(?:{_WHOLE_WORDS})\b|{_UNSPACED}")


def negations_in(label: str) -> frozenset[str]:
    """Return the `NEGATIONS` that a label holds, whatever their case or kind of apostrophe."""
    return frozenset(_NEGATION.findall(fold(label, exact=True).casefold()))
