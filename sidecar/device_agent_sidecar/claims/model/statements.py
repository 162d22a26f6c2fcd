"""Defines the statements that one clause can make."""

from dataclasses import dataclass, replace

from device_agent_protos.pictures import BASELINES
from device_agent_sidecar.claims.model.subjects import Form, Place, Showing, Subject
from device_agent_sidecar.claims.quantity import Quantity
from device_agent_sidecar.claims.vocabulary import (
    Comparison,
    Control,
    Defect,
    Side,
    State,
)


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
