"""Holds one predicate with the one thing that it is said of."""

from dataclasses import dataclass

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import Place
from device_agent_sidecar.claims.terminals import Sentence


@dataclass(frozen=True, kw_only=True)
class SayingParts:
    """The phrases of one predicate and one thing, and what the clause round them adds."""

    sentence: Sentence
    clause: Phrase
    thing: Phrase
    body: Phrase
    says: Phrase
    # One of the values after "is" or "reads", if there are any.
    value: Phrase | None = None
    places: tuple[Place, ...] = ()
    shared_noun: str = ""
    literal: str = ""
    every: bool = False
    # The clause denies what it says.
    negated: bool = False

    def has_verb(self, word_class: str) -> bool:
        """Whether the verb, before or after the thing, is of a class."""
        verbs = self.clause.every("SHOWS", "SHOW", "SHOWING", "OWNS") + self.says.every("VISIBLE")
        return any(self.sentence.is_a(word_class, verb) for verb in verbs)

    @property
    def picks_from_several(self) -> bool:
        """Whether the thing is counted, ranked, or all of several."""
        counted = self.thing.first("COUNT", "RANK", "NUMBER_OF", "NUMBER_OF_AFTER", "among")
        return bool(counted) or self.every
