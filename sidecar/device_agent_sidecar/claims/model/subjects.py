"""Defines what a claim is about, and the places where that may be."""

from dataclasses import dataclass
from enum import Enum, auto

from device_agent_sidecar.claims.vocabulary import (
    Overlay,
    Relation,
    Role,
)

# These merely name a text, or the statement prints them. Any other role prints beside it.
_SILENT_ROLES = (Role.TEXT, Role.TITLE, Role.BUTTON, Role.ITEM, Role.VALUE, Role.PAGE)


class Form(Enum):
    TEXT = auto()
    # A built-in icon. With the noun "lamp", its name is a `Lamp`.
    ICON = auto()
    # One of the user's reference pictures.
    PICTURE = auto()
    # A switch, checkbox or radio button with no label given.
    CONTROL = auto()
    # Any other thing that is known by its role alone: "a map", "4 tabs", "the first row".
    # Its name and its noun are both that `Role`.
    ELEMENT = auto()


class Wording(Enum):
    """How sure it is that the words are meant to stand on the screen."""

    QUOTED = auto()
    # Bare, but capitalised like a label.
    NAME = auto()
    # It may describe rather than quote, so not finding it proves nothing.
    DESCRIPTION = auto()


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What a claim is about."""

    form: Form = Form.TEXT
    name: str
    wording: Wording = Wording.QUOTED
    # The `Role` that the claim gives it, if any.
    noun: str = ""
    exact: bool = False
    # It may be a part of a longer text, as in "the title contains …".
    partial: bool = False
    # A longer label that the same words may be: "Date and time", "Speed over ground".
    literal: str = ""
    # The icon that may stand for this text, as an arrow does for "the Back button".
    icon: str = ""
    places: tuple["Place", ...] = ()
    # Which of several: "1", "2", ..., "last", "leftmost" or "rightmost".
    rank: str = ""
    # The claim is about all of several.
    every: bool = False
    # Only one of this colour counts: "no red warning icon".
    colour: str = ""
    # The claim's own word for what an element holds: "songs" in "3 songs are listed".
    sort: str = ""
    # It pops up or warns, so the same words in a row of the page are not it.
    raised: bool = False

    @property
    def called(self) -> str:
        """How a reason names it."""
        match self.form:
            case Form.TEXT:
                return f'"{self.name}"'
            case Form.ICON:
                kind = "lamp" if self.noun == Role.LAMP else "icon"
                return f"{self.name.replace('_', ' ')} {kind}"
            case Form.PICTURE:
                return f'picture "{self.name}"'
        return self.name

    def __str__(self) -> str:
        rank = f"(number {self.rank})" if self.rank.isdigit() else self.rank and f"({self.rank})"
        manner = "every" * self.every, "exactly" * self.exact, "a text with" * self.partial
        role = self.noun if self.form is Form.TEXT and self.noun not in _SILENT_ROLES else ""
        sort = self.sort and f"({self.sort})"
        words = [
            *manner,
            self.colour,
            self.called,
            role,
            sort,
            rank,
            "over the page" * self.raised,
            *self.places,
        ]
        return " ".join(filter(None, map(str, words)))


@dataclass(frozen=True)
class InArea:
    """A part of the screen that the lexicon or the profile names."""

    name: str

    def __str__(self) -> str:
        return f"in {'the ' * (not self.name.startswith(('each ', 'every ')))}{self.name}"


LISTS = frozenset({InArea("list"), InArea("grid")})


@dataclass(frozen=True)
class InOverlay:
    overlay: "Showing"

    def __str__(self) -> str:
        return f"in the {self.overlay.called}"


@dataclass(frozen=True)
class Within:
    """Inside a container: the row, card, list or section that has a text, or an element.

    "In the same row as X" and "the X card shows" are both the item that holds X.
    """

    holder: Subject

    def __str__(self) -> str:
        item = " item" * (self.holder.form is Form.TEXT and self.holder.noun == Role.ITEM)
        return f"within the {self.holder}{item}"


@dataclass(frozen=True)
class InPart:
    """A side or a corner of an overlay or an element: "the bottom right of the dialog"."""

    area: str
    whole: "Place"

    def __str__(self) -> str:
        return f"{self.whole}, at its {self.area}"


@dataclass(frozen=True)
class Near:
    relation: Relation
    anchor: Subject
    closely: bool = False
    # The anchor is a word for a sort of thing, and a heading only where the screen spells it.
    if_written: bool = False

    def __str__(self) -> str:
        relation = "under" if self.relation is Relation.WITH else self.relation
        return f"{'directly ' * self.closely}{relation} {self.anchor}"


@dataclass(frozen=True)
class Between:
    one: Subject
    other: Subject

    def __str__(self) -> str:
        return f"between {self.one} and {self.other}"


@dataclass(frozen=True)
class Unchecked:
    """A place that cannot be outlined. What is nowhere is not there; nothing else follows."""

    words: str
    # False for any other part of a claim that no check can bear out.
    is_a_place: bool = True

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Among:
    """In the one list or set of options that has all of some texts."""

    members: tuple[Subject, ...]

    def __str__(self) -> str:
        return "in their list"


Place = InArea | InOverlay | Within | InPart | Near | Between | Among | Unchecked


@dataclass(frozen=True)
class Showing:
    overlay: Overlay
    # Its title, or what it is about.
    about: Subject | None = None
    places: tuple[Place, ...] = ()
    # The claim's word, such as "panel", also fits a part of the page.
    may_be_flat: bool = False

    @property
    def called(self) -> str:
        """How a reason names it."""
        kind = f"{self.overlay}{' or panel' * self.may_be_flat}"
        return f"{self.about} {kind}" if self.about else kind

    def __str__(self) -> str:
        return " ".join([f"a {self.called} is showing", *map(str, self.places)])
