"""The closed sets of things that a claim can say."""

from enum import StrEnum


class Control(StrEnum):
    """What a claim calls the thing whose state it gives."""

    UNNAMED = "control"
    SWITCH = "switch"
    CHECKBOX = "checkbox"
    RADIO = "radio button"
    BUTTON = "button"
    TAB = "tab"
    # A row, option, entry, card or tile.
    ITEM = "item"


class State(StrEnum):
    """Off, unchecked and disabled are the negations of these."""

    # Of a switch, checkbox or radio button: on, checked, ticked.
    ON = "on"
    # The chosen one of a group: a highlighted tab or row, or a set radio button or checkbox.
    SELECTED = "selected"
    # Stands out from its siblings by its background, colour or underline.
    HIGHLIGHTED = "highlighted"
    # Of a button, not greyed out. Of a label that has a switch or checkbox, people mean on.
    ENABLED = "enabled"
    # Not greyed out, whatever the control.
    AVAILABLE = "available"
    FOCUSED = "focused"


class Overlay(StrEnum):
    DIALOG = "dialog"
    # Anything that floats over the page: a dialog, a menu or a sheet.
    POPUP = "pop-up"
    MENU = "pop-up menu"
    SHEET = "bottom sheet"
    DRAWER = "drawer"
    KEYBOARD = "keyboard"
    SPINNER = "spinner"


class Relation(StrEnum):
    ABOVE = "above"
    BELOW = "below"
    LEFT_OF = "left of"
    RIGHT_OF = "right of"
    BESIDE = "next to"
    # In reading order.
    BEFORE = "before"
    AFTER = "after"
    # Close under or beside, as a row's parts are to its heading.
    WITH = "with"


class Comparison(StrEnum):
    EQUAL = "="
    ABOVE = ">"
    AT_LEAST = ">="
    BELOW = "<"
    AT_MOST = "<="
    BETWEEN = "between"
