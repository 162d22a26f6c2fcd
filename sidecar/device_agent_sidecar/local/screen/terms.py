"""Names what the screen model tells apart. The order of each is that of the networks' outputs."""

from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    """What an element looks like."""

    TEXT = auto()
    ICON = auto()
    SWITCH = auto()
    CHECKBOX = auto()
    RADIO = auto()
    SPINNER = auto()
    FIELD = auto()
    SLIDER = auto()
    PICTURE = auto()
    MAP = auto()


# Small things lie on large ones, so the detector marks each set on a plane of its own.
SMALL_KINDS, LARGE_KINDS = tuple(Kind)[:6], tuple(Kind)[6:]
TOGGLES = (Kind.SWITCH, Kind.CHECKBOX, Kind.RADIO)


class Role(StrEnum):
    """What an element is for."""

    LABEL = auto()
    VALUE = auto()
    # The second line of a row, which may be its value or a remark.
    DETAIL = auto()
    TITLE = auto()
    HEADING = auto()
    BODY = auto()
    BUTTON = auto()
    # What was typed into a field, and the grey words that an empty field shows.
    ENTRY = auto()
    HINT = auto()
    # A tab, a segment, a gear or a picker's entry.
    OPTION = auto()
    # A number on a dial, or at the end of a slider.
    SCALE = auto()
    UNIT = auto()
    KEY = auto()
    TICK = auto()
    # Anything else that is not text.
    SYMBOL = auto()


class Layer(StrEnum):
    """The page, or what is open over it."""

    PAGE = auto()
    DIALOG = auto()
    SHEET = auto()
    DRAWER = auto()
    MENU = auto()
    TOAST = auto()
    KEYBOARD = auto()


class Bar(StrEnum):
    """The bar that holds an element."""

    NONE = auto()
    STATUS = auto()
    APP = auto()
    TABS = auto()
    SIDE = auto()
    DOCK = auto()


class Flag(StrEnum):
    """A state that an element has or has not."""

    ON = auto()
    SELECTED = auto()
    DISABLED = auto()
    COVERED = auto()
    # It stands for its row or tile among alike ones, as a row's label does.
    LEAD = auto()


class Tie(Enum):
    """What two elements can be to each other."""

    # They are in one row, tile or button.
    ITEM = auto()
    # They are in one card, however deep.
    CARD = auto()
    # They lead two items of one list, bar or set of options.
    SIBLING = auto()
    # The first is the next line of the second.
    CONTINUES = auto()
