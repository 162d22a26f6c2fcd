"""Defines typed claims. Each prints as the statement that it was understood to be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from device_agent_protos.pictures import BASELINES
from device_agent_sidecar.claims.quantity import Quantity
from device_agent_sidecar.claims.vocabulary import (
    Comparison,
    Control,
    Defect,
    Overlay,
    Relation,
    Role,
    Side,
    State,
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
class Present:
    target: Subject

    def __str__(self) -> str:
        return f"{self.target} is visible"


@dataclass(frozen=True)
class Counted:
    target: Subject
    comparison: Comparison
    count: int
    # Count only those that are in this state, or with `in_state` false, those that are not.
    state: State | None = None
    in_state: bool = True

    def __str__(self) -> str:
        which = f" that is {'not ' * (not self.in_state)}{self.state}" if self.state else ""
        return f"the count of {self.target}{which} {self.comparison} {self.count}"


@dataclass(frozen=True)
class InState:
    target: Subject
    control: Control
    state: State

    def __str__(self) -> str:
        control = f"the {self.control} "
        if self.target.form in (Form.CONTROL, Form.ELEMENT) or self.state in (
            State.EMPTY,
            State.LIT,
        ):
            control = ""
        target = self.target if self.control is Control.UNNAMED else replace(self.target, noun="")
        return f"{control}{target} is {self.state}"


@dataclass(frozen=True, kw_only=True)
class Readout:
    """Something to read: a label's value, a field's text, a list's entries, or a gauge."""

    # All the words, as they may stand on the screen: "left cabin temperature".
    label: Subject
    # The `Gauge` of a reading that may stand without that label: "temperature".
    gauge: str = ""
    side: Side | None = None
    # The words left over, which must label the reading: "cabin".
    qualifier: str = ""
    # The region of the profile that the label names. The value stands in it, and needs no label.
    region: str = ""

    def __str__(self) -> str:
        if self.region:
            return f'the value in the region "{self.region}"'
        known_as = [self.side, self.qualifier and f'"{self.qualifier}"', self.gauge]
        gauge = f" [{' '.join(filter(None, known_as))}]" if self.gauge else ""
        return f"the value of {self.label}{gauge}"


@dataclass(frozen=True, kw_only=True)
class HasValue(Readout):
    # The claim says that the value stands under the label.
    underneath: bool = False
    # The claim counts things, which a screen may show with no number: "the book has 2 ratings".
    tally: bool = False
    comparison: Comparison = Comparison.EQUAL
    # The value as text; `amounts` is empty unless it is a number, or two for a range.
    value: Subject
    amounts: tuple[Quantity, ...] = ()

    def __str__(self) -> str:
        wanted = " and ".join(amount.text for amount in self.amounts) or self.value
        return f"{super().__str__()} {self.comparison} {wanted}"


@dataclass(frozen=True)
class Titled:
    target: Subject
    # The claim names the page's title, and not that of whatever is in front.
    of_the_page: bool = False

    def __str__(self) -> str:
        return f"the title is {self.target}"


@dataclass(frozen=True)
class OnPage:
    """The target is the page's title, or the selected tab or entry of the side navigation."""

    target: Subject
    # "The Radio tab is displayed" may only mean that there is one, so an unselected one is doubt.
    may_mean_present: bool = False

    def __str__(self) -> str:
        return f"the page is {self.target}{', or only has that tab' * self.may_mean_present}"


@dataclass(frozen=True)
class Intact:
    """A text is free of a defect. With no target, so is every text in the places."""

    target: Subject | None
    defect: Defect
    places: tuple[Place, ...] = ()

    def __str__(self) -> str:
        texts = self.target or " ".join(["every text", *map(str, self.places)])
        return f"{texts} is free of {self.defect}"


@dataclass(frozen=True)
class Ranked:
    """The target's position in its list, or with the noun "tab", among the tabs."""

    target: Subject
    rank: str

    def __str__(self) -> str:
        return f"{self.target} comes {'number ' * self.rank.isdigit()}{self.rank} in its list"


@dataclass(frozen=True)
class Coloured:
    target: Subject
    colour: str
    # "ground", "ink" or "border", if the claim says which has the colour.
    part: str = ""

    def __str__(self) -> str:
        return f"{self.part and f'the {self.part} of '}{self.target} is {self.colour}"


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


@dataclass(frozen=True)
class Blank:
    # "any", "black" or "white".
    shade: str

    def __str__(self) -> str:
        return f"the screen is {'blank' if self.shade == 'any' else f'all {self.shade}'}"


@dataclass(frozen=True)
class Shaded:
    """The ground of a bar or of the screen has a colour, or the latter is "dark" or "light"."""

    area: str
    shade: str

    def __str__(self) -> str:
        return f"the ground of the {self.area} is {self.shade}"


@dataclass(frozen=True)
class MatchesBaseline:
    name: str
    region: str = ""

    def __str__(self) -> str:
        name = self.name.removeprefix(BASELINES)
        return f'the {self.region or "screen"} matches the baseline "{name}"'


@dataclass(frozen=True)
class Blinks:
    target: Subject
    steady: bool
    hertz: float | None = None

    def __str__(self) -> str:
        rate = f" at {self.hertz:g} Hz" if self.hertz else ""
        return f"{self.target} {'is steady' if self.steady else 'blinks'}{rate}"


@dataclass(frozen=True)
class HasLook:
    """A thing is in the state that one reference picture shows, and not as the opposite one is."""

    name: str
    state: str
    picture: str
    opposite: str

    def __str__(self) -> str:
        return f'the pictured "{self.name}" is {self.state}'


@dataclass(frozen=True)
class Untold:
    """What no screen shows: "the login succeeded". A claim that has it can only fail."""

    words: str

    def __str__(self) -> str:
        return f"({self.words})"


Statement = (
    Untold
    | Present
    | Counted
    | InState
    | HasValue
    | Titled
    | OnPage
    | Intact
    | Ranked
    | Coloured
    | Showing
    | Blank
    | Shaded
    | MatchesBaseline
    | Blinks
    | HasLook
)


@dataclass(frozen=True)
class Not:
    statement: Statement

    def __str__(self) -> str:
        return f"not ({self.statement})"


@dataclass(frozen=True)
class Joined:
    parts: tuple["Claim", ...]
    # "and" rather than "or".
    needs_all: bool
    # The parts are two readings of the same words, the likelier first.
    as_readings: bool = False

    def __str__(self) -> str:
        parts = (f"({part})" if isinstance(part, Joined) else str(part) for part in self.parts)
        word = " and " if self.needs_all else ", or perhaps " if self.as_readings else " or "
        return word.join(parts)


Claim = Statement | Not | Joined


@dataclass(frozen=True)
class Unparsed:
    """A sentence that the pre-check leaves to a model."""

    why: str
    # It has a word of negation, so a pass may rest on something not being there.
    negative: bool = False
    # How to word it instead, where that is plain.
    remedy: str = ""

    def __str__(self) -> str:
        return self.why


def statements_in(claim: Claim) -> Iterator[Statement]:
    """Yield each statement of a claim, without its negation."""
    if isinstance(claim, Joined):
        for part in claim.parts:
            yield from statements_in(part)
    else:
        yield claim.statement if isinstance(claim, Not) else claim


def parts_of(part: Statement | Subject | Place) -> Iterator[Statement | Subject | Place]:
    """Yield a statement, and every subject, place and overlay inside it."""
    yield part
    for value in vars(part).values():
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Subject | Showing | Place):
                yield from parts_of(inner)


def join(parts: list[Claim], *, needs_all: bool) -> Claim:
    """Join claims with "and" if `needs_all`, else with "or"."""
    return parts[0] if len(parts) == 1 else Joined(tuple(parts), needs_all)
