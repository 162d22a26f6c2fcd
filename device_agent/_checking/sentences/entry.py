"""One entry of `claims.toml`."""

import hashlib
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from device_agent._checking.sentences.slots import filled, slots_in, values_in, wording_of
from device_agent._core.quotations import has_empty_quotation
from device_agent_protos.limits import MAX_CLAIM_CHARS

# Matching takes longer with each slot.
_MAX_SLOTS = 4


def _sentence(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    if has_empty_quotation(text):
        raise ValueError("a pair of quotation marks has no text between them")
    return unicodedata.normalize("NFC", text.strip())


_Sentence = Annotated[str, Field(max_length=MAX_CLAIM_CHARS), AfterValidator(_sentence)]


class Entry(BaseModel):
    """A team's sentence, and a claim that the pre-check reads in its place."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)

    says: _Sentence
    means: _Sentence
    approved: bool = False
    note: str = ""

    @property
    def id(self) -> str:
        """A short name that changes with the entry, so nobody approves what they have not seen."""
        return hashlib.sha256(ascii((self.says, self.means)).encode()).hexdigest()[:8]

    def meaning_of(self, sentence: str) -> str | None:
        """Return what a sentence means by this entry, or None if it has another wording."""
        values = values_in(sentence, self.says)
        return None if values is None else filled(self.means, values)

    @field_validator("says")
    @classmethod
    def _can_be_matched(cls, says: str) -> str:
        slots, wording = slots_in(says), wording_of(says)
        if len(set(slots)) < len(slots) or len(slots) > _MAX_SLOTS:
            raise ValueError(f"it may have up to {_MAX_SLOTS} slots, each with its own name")
        if "{}{}" in wording.replace(" ", "") or not any(map(str.isalnum, wording)):
            raise ValueError("it needs words of its own, and something between any two slots")
        return says

    @field_validator("means")
    @classmethod
    def _has_the_same_slots(cls, means: str, info: ValidationInfo) -> str:
        if odd := set(slots_in(info.data.get("says", means))) ^ set(slots_in(means)):
            raise ValueError(f"the slot {{{min(odd)}}} must be in both says and means")
        return means
