"""Makes the subject of the one thing that a predicate is said of."""

from dataclasses import dataclass, replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.entries import entries_in
from device_agent_sidecar.claims.icons import rejoined
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    LISTS,
    Form,
    InArea,
    Near,
    Statement,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.owners import places_of
from device_agent_sidecar.claims.saying_parts import SayingParts
from device_agent_sidecar.claims.targets import (
    as_a_dial,
    as_label,
    element,
    is_a_pronoun,
    is_depicted,
    sort_place,
    target_of,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, is_plural
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Relation, Role

Meaning = tuple[Statement, bool]
"""A statement, and whether the words affirm it ("hidden" and "off" do not)."""

# In words. With "a" or "the" before them, more than this describe.
_LONGEST_BARE_LABEL = 3
_NAMING = (Role.TEXT, Role.ITEM, Role.SWITCH, Role.CHECKBOX, Role.RADIO)


@dataclass(frozen=True, kw_only=True)
class Saying(SayingParts):
    """One predicate, applied to one thing."""

    def target(self) -> Subject:
        """Make the subject, with its places, rank and colour."""
        target = entries_in(self) or self._named()
        places = target.places + places_of(self, target)
        if about := self.says.first("about"):
            places += (sort_place(self.sentence, about),)
        colour = self.thing.meaning_of("COLOUR")
        if colour and target.form is Form.ICON and self.body.meaning_of("NOUN") == Role.BUTTON:
            # In "the red button shows a plus", it is not the plus that is red.
            plate = Subject(name=f"{colour} button", wording=Wording.DESCRIPTION)
            places, colour = (*places, Near(Relation.WITH, plate)), ""
        return replace(
            rejoined(replace(target, places=places)),
            literal=self._as_written() or self.literal or target.literal,
            rank=self.thing.meaning_of("RANK"),
            colour=colour,
            every=self.every,
        )

    def label(self) -> Subject:
        """Make the subject with its noun as part of its label, as in "Street view is on"."""
        if self.thing.first("RANK", "COLOUR", "COUNT") or self.every:
            raise NotUnderstoodError(f'"{self.sentence.words(self.thing)}" is not one label')
        return replace(as_label(self.sentence, self.body), places=self.places)

    def visible(self, target: Subject) -> Subject:
        """Return the target, unless its words describe a thing instead of spelling its text."""
        bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED
        if dial := as_a_dial(target):
            return dial
        if bare and target.icon and not target.noun and self._is_drawn(target):
            return Subject(
                form=Form.ICON, name=target.icon, places=target.places, colour=target.colour
            )
        # In a list of names, 高德地图 is one.
        depicted = is_depicted(target) and not self._is_a_listed_name(target)
        if depicted or (bare and not target.noun and self._describes(target)):
            raise NotUnderstoodError(
                f"{target.called} describes something, and is not a text to read",
                "if it is a text, put it in quotation marks",
            )
        return target

    def listed(self, target: Subject) -> Subject | None:
        """Read "a list of books" and "devices are listed" as some entries of a list."""
        if target.form is not Form.TEXT or target.wording is not Wording.DESCRIPTION or target.noun:
            return None
        sort = lexicon().trimmed(target.name, before="LIST_OF", after="")
        some = sort != target.name or (
            self.has_verb("LISTS") and self.says.meaning_of("BE") == "plural"
        )
        alone = len(self.clause.every("thing")) == 1 and is_plural(sort.split()[-1].lower())
        return (
            replace(element(Role.ITEM, sort=sort), places=target.places) if some and alone else None
        )

    def _as_written(self) -> str:
        """Give the words with their qualifiers, which may be on the screen too: "3 songs"."""
        name, place = self.body.first("BARE"), self.thing.first("place")
        if name and place and place.first("LOOKS"):
            return self.sentence.words(place._replace(end=name.end))
        if self.thing.first("COUNT"):
            return self.sentence.words(self.thing)
        if not (name and self.thing.first("place", "RANK", "COLOUR")):
            return ""
        first, last = self.thing.parts[0], self.body.parts[-1]
        # Any other noun says what the thing is, which a search for the whole label would skip.
        merely_names = (
            last.name == "NOUN" and last.meaning in _NAMING and last.end == self.thing.end
        )
        start = first.end if first.name == "DET" else first.start
        return self.sentence.words(Phrase("", start, name.end if merely_names else self.thing.end))

    def _is_a_listed_name(self, target: Subject) -> bool:
        plain = any(lexicon().has(kind, target.name) for kind in ("DEPICTED", "CONTENT"))
        listed = any(place in LISTS for place in target.places)
        return has_han(target.name) and listed and not plain

    def _is_drawn(self, target: Subject) -> bool:
        """In "the tile shows a padlock", the article makes it an icon and no label."""
        article = self.sentence.is_a("INDEFINITE", self.thing.first("DET"))
        return article and bool(target.places) and not is_depicted(target)

    def _describes(self, target: Subject) -> bool:
        words, has_article = target.name.split(), bool(self.thing.first("DET", "NO"))
        common_noun = target.name.islower() and (has_article or is_plural(words[-1]))
        copied = self.sentence.is_chinese or len(words) == 1
        common_noun = common_noun and not (copied and target.wording is Wording.NAME)
        wordy = target.wording is Wording.DESCRIPTION and len(words) > _LONGEST_BARE_LABEL
        # "Stations are visible" is about stations, and a heading of that name proves nothing.
        several = self.says.meaning_of("BE") == "plural" and len(self.clause.every("thing")) == 1
        # In 不再提示已勾选 the negation and the verb are a checkbox's label.
        a_state = self.negated and lexicon().ending("STATE", target.name) is not None
        if a_state and has_han(target.name):
            return True
        return common_noun or (wordy and has_article) or (several and not self.every)

    def _named(self) -> Subject:
        lone = self.body.parts[0] if len(self.body.parts) == 1 else None
        if (
            self.picks_from_several
            and has_han(self.sentence.words(self.body))
            and self.sentence.is_a("TAB_WORD", lone)
        ):
            return element(Role.TAB)
        if lone and lone.name in ("NOUN", "ELEMENT", "SCREEN") and self._is_a_label(lone):
            target = as_label(self.sentence, self.body)
        else:
            target = target_of(self.sentence, self.body, shared_noun=self.shared_noun)
        if self.body.first("BARE", "SCREEN") and is_a_pronoun(target.name):
            raise NotUnderstoodError(f"{target.called} is not a label")
        return target

    def _is_a_label(self, noun: Phrase) -> bool:
        """Tell "Radio is selected" and "the menu has Map" from a radio button and a map."""
        if self.picks_from_several or self.thing.first("NO"):
            return False
        if noun.name == "SCREEN" or self.sentence.is_a("ALSO_A_NAME", noun):
            return True
        if self.says.meaning_of("BE") == "singular" and is_plural(
            self.sentence.words(noun).lower()
        ):
            return True
        listed = any(
            isinstance(place, InArea) and place.name.endswith(("bar", "list", "grid"))
            for place in self.places
        )
        among_labels = len(self.clause.every("thing")) > 1 and self.shared_noun
        return (
            noun.name == "ELEMENT" and bool(listed or among_labels) and not self.thing.first("DET")
        )
