"""The closed sets of things that a claim can say."""

from enum import StrEnum


class Role(StrEnum):
    """What a claim calls a thing: the meaning of its noun."""

    # A label, caption or message. It says no more than that the text is there.
    TEXT = "text"
    TITLE = "title"
    BUTTON = "button"
    SWITCH = "switch"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    TAB = "tab"
    # A row, option, entry, card or tile.
    ITEM = "item"
    FIELD = "field"
    VALUE = "value"
    ICON = "icon"
    # A tell-tale.
    LAMP = "lamp"
    PAGE = "page"
    # A text in a dialog, toast or banner. A heading or a row is none.
    ALERT = "alert"
    # What the screen tells the user, anywhere on it. A row, a title or a button is none.
    NOTICE = "notice"
    SLIDER = "slider"
    PROGRESS = "progress bar"
    # A list, grid or menu that is part of the page.
    LIST = "list"
    # What stands under a heading, or in a panel that has it.
    SECTION = "section"
    MAP = "map"
    PICTURE = "picture"
    # The picture of an album, beside a player.
    COVER = "cover"
    CAMERA_VIEW = "camera view"
    QR_CODE = "QR code"
    # One of the dots that say which of several pages is open.
    PAGE_DOT = "page dot"
    # A dot or a count at the corner of an icon.
    BADGE = "badge"
    COUNT_BADGE = "count badge"
    RED_DOT = "red dot"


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
    # Of a field, nothing is entered, though a hint may show. Of a list, it has no entry.
    EMPTY = "empty"
    # Of a tell-tale. One that is dark, or not drawn at all, is not lit.
    LIT = "lit"


class Overlay(StrEnum):
    DIALOG = "dialog"
    # Anything that floats over the page: a dialog, a menu or a sheet.
    POPUP = "pop-up"
    MENU = "pop-up menu"
    SHEET = "bottom sheet"
    DRAWER = "drawer"
    KEYBOARD = "keyboard"
    SPINNER = "spinner"
    # Also a snackbar.
    TOAST = "toast"


class Lamp(StrEnum):
    """The common tell-tales of ISO 2575."""

    SEAT_BELT = "seat_belt"
    HIGH_BEAM = "high_beam"
    LOW_BEAM = "low_beam"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    ENGINE = "engine"
    OIL = "oil"
    BATTERY = "battery"
    ABS = "abs"
    AIRBAG = "airbag"
    PARKING_BRAKE = "parking_brake"
    TYRE_PRESSURE = "tyre_pressure"
    FUEL = "fuel"
    COOLANT = "coolant"
    FOG_FRONT = "fog_front"
    FOG_REAR = "fog_rear"
    DOOR_OPEN = "door_open"
    ESC = "esc"
    HAZARD = "hazard"


class Gauge(StrEnum):
    """Families of readings that a unit, a format or an icon gives away."""

    SPEED = "speed"
    # The time of day.
    TIME = "time"
    DATE = "date"
    TEMPERATURE = "temperature"
    REVOLUTIONS = "revolutions"
    BATTERY = "battery"
    FUEL = "fuel"
    GEAR = "gear"
    RANGE = "range"
    ODOMETER = "odometer"
    DISTANCE = "distance"
    DURATION = "duration"
    VOLUME = "volume"
    BRIGHTNESS = "brightness"
    FAN = "fan"
    FREQUENCY = "frequency"
    PRESSURE = "pressure"
    POWER = "power"
    TORQUE = "torque"
    VOLTAGE = "voltage"
    HUMIDITY = "humidity"
    CONSUMPTION = "consumption"
    PRICE = "price"


class Side(StrEnum):
    """Which of several readings of one family."""

    LEFT = "left"
    RIGHT = "right"
    # Left or right, depending on the market.
    DRIVER = "driver"
    PASSENGER = "passenger"
    FRONT_LEFT = "front left"
    FRONT_RIGHT = "front right"
    REAR_LEFT = "rear left"
    REAR_RIGHT = "rear right"


class Defect(StrEnum):
    # Cut off, or ended with an ellipsis.
    TRUNCATION = "truncation"
    # A box or a replacement character where a letter should be.
    MISSING_GLYPH = "missing glyph"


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
