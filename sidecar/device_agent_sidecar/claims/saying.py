"""Holds one predicate with the one thing that it is said of, and makes that thing's subject."""

from dataclasses import dataclass, replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    LISTS,
    Form,
    InArea,
    Near,
    Place,
    Statement,
    Subject,
    Within,
    Wording,
)
from device_agent_sidecar.claims.targets import (
    TOGGLES,
    as_a_dial,
    as_label,
    element,
    is_depicted,
    owner_of,
    sort_place,
    target_of,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, is_plural
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Relation, Role

Meaning = tuple[Statement, bool]
"""A statement, and whether the words affirm it ("hidden" and "off" do not)."""

# In words. With "a" or "the" before them, more than this describe.
_LONGEST_BARE_LABEL = 3
_IN_A_ROW = (Form.ICON, Form.PICTURE)


@dataclass(frozen=True, kw_only=True)
class Saying:
    """One predicate, applied to one thing."""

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

    def target(self) -> Subject:
        """Make the subject, with its places, rank and colour."""
        target = self._entries() or self._named()
        places = target.places + self._places_of(target)
        if about := self.says.first("about"):
            places += (sort_place(self.sentence, about),)
        colour = self.thing.meaning_of("COLOUR")
        if colour and target.form is Form.ICON and self.body.meaning_of("NOUN") == Role.BUTTON:
            # In "the red button shows a plus", it is not the plus that is red.
            plate = Subject(name=f"{colour} button", wording=Wording.DESCRIPTION)
            places, colour = (*places, Near(Relation.WITH, plate)), ""
        literal = self.literal or target.literal
        qualified = self.thing.first("place", "RANK", "COLOUR", "COUNT")
        # "3 songs" may also be written on the screen.
        if qualified and (self.body.first("BARE") or self.thing.first("COUNT")):
            literal = self.sentence.words(self.thing)
        if (
            (place := self.thing.first("place"))
            and place.first("LOOKS")
            and self.body.first("BARE")
        ):
            literal = self.sentence.words(place._replace(end=self.body.every("BARE")[0].end))
        return replace(
            target,
            places=places,
            literal=literal,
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
        common_noun = common_noun and not (self.sentence.is_chinese and target.name.isascii())
        wordy = target.wording is Wording.DESCRIPTION and len(words) > _LONGEST_BARE_LABEL
        # "Stations are visible" is about stations, and a heading of that name proves nothing.
        several = self.says.meaning_of("BE") == "plural" and len(self.clause.every("thing")) == 1
        # In 不再提示已勾选 the negation and the verb are a checkbox's label.
        a_state = self.negated and lexicon().ending("STATE", target.name) is not None
        if a_state and has_han(target.name):
            return True
        return common_noun or (wordy and has_article) or (several and not self.every)

    @property
    def _picks_from_several(self) -> bool:
        counted = self.thing.first("COUNT", "RANK", "NUMBER_OF", "NUMBER_OF_AFTER", "among")
        return bool(counted) or self.every

    def _places_of(self, target: Subject) -> tuple[Place, ...]:
        """In "X has Y", X is the row of an icon or a control, but the heading of anything else."""
        owners = [owner for place in self.clause.every("place") for owner in place.every("owner")]
        if not owners:
            return self.places
        heading = Near(Relation.WITH, owner_of(self.sentence, owners[0]))
        others = tuple(p for p in self.places if not isinstance(p, Within) and p != heading)
        side = Relation(self.clause.meaning_of("ITS_SIDE") or Relation.WITH)
        if side in (Relation.ABOVE, Relation.BELOW):
            return (*others, Near(side, heading.anchor, closely=True))
        beside = () if side is Relation.WITH else (Near(side, heading.anchor),)
        in_its_row = (
            target.form in _IN_A_ROW or target.icon or target.noun in (*TOGGLES, Role.SLIDER)
        )
        if in_its_row and not self._counts_several:
            return self.places + beside
        described = target.wording is Wording.DESCRIPTION and target.noun != Role.FIELD
        named = target.noun and has_han(target.name)
        if described and not (named or self._counts_several):
            raise NotUnderstoodError(f"it is not clear where {target.called} is meant to be")
        return (*others, heading, *beside)

    @property
    def _counts_several(self) -> bool:
        return self.thing.meaning_of("COUNT") not in ("", "1")

    def _named(self) -> Subject:
        lone = self.body.parts[0] if len(self.body.parts) == 1 else None
        if (
            self._picks_from_several
            and has_han(self.sentence.words(self.body))
            and self.sentence.is_a("TAB_WORD", lone)
        ):
            return element(Role.TAB)
        if lone and lone.name in ("NOUN", "ELEMENT", "SCREEN") and self._is_a_label(lone):
            target = as_label(self.sentence, self.body)
        else:
            target = target_of(self.sentence, self.body, shared_noun=self.shared_noun)
        if self.body.first("BARE", "SCREEN") and _is_a_pronoun(target.name):
            raise NotUnderstoodError(f"{target.called} is not a label")
        return target

    def _is_a_label(self, noun: Phrase) -> bool:
        """Tell "Radio is selected" and "the menu has Map" from a radio button and a map."""
        if self._picks_from_several or self.thing.first("NO"):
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

    def _entries(self) -> Subject | None:
        """Read "3 songs" or "the first track" as entries of a list, and not as a text."""
        name = self.body.first("BARE")
        if name is None or not self._picks_from_several:
            return None
        words, noun = self.sentence.words(name), self.body.meaning_of("NOUN")
        # "5 AHD formats" are entries, and "2 Devices" is a label.
        head = words.split()[-1] if self.thing.first("COUNT") and not noun else words
        if (head != head.lower() and not has_han(words)) or any(
            part.name not in ("BARE", "DE", "NOUN") for part in self.body.parts
        ):
            return None
        if noun:
            sorts = (lexicon().has(kind, words) for kind in ("ENTRY", "GENERIC", "NOUN"))
            # "The 2 min option" counts nothing.
            counted = self.thing.first("COUNT") and not self.thing.first("DET")
            counted = counted or self.says.first("MEASURE")
            counted = counted and noun in (Role.ITEM, Role.RADIO)
            return (
                element(noun, sort=words) if counted or (noun == Role.ITEM and any(sorts)) else None
            )
        in_a_list = self.has_verb("LISTS") or any(place in LISTS for place in self.places)
        measure = self.thing.first("MEASURE") or self.says.first("MEASURE")
        in_a_list = in_a_list or self.has_verb("OFFERS")
        # 一条连线 is "a line".
        several = self.thing.meaning_of("COUNT") != "1"
        listed = in_a_list and (words.isascii() or measure)
        listed = listed or (several and self.sentence.is_a("LISTING_MEASURE", measure))
        depicted = has_han(words) and lexicon().ending("DEPICTED", words) is not None
        if lexicon().ending("ENTRY", words) is not None or (listed and not depicted):
            return element(Role.ITEM, sort=words)
        return None


def _is_a_pronoun(words: str) -> bool:
    """In capitals, "IT" and "WE" are labels."""
    shouted = len(words) > 1 and words.isupper()
    return not shouted and any(lexicon().has(kind, words) for kind in ("VIEWER", "PRONOUN"))
