"""The icons that a claim can name, and the namer's classes behind each."""

from typing import NamedTuple


class Icon(NamedTuple):
    classes: tuple[str, ...]
    # Pictures that some would call by this name. They bar a claim of absence, and prove nothing.
    akin: tuple[str, ...] = ()
    # It names a purpose or a firm, which is drawn in more ways than the namer knows.
    varied: bool = False


_ARROWS = "arrow_left arrow_right arrow_up arrow_down"
_CHEVRONS = "chevron_left chevron_right chevron_up chevron_down"
_TURNS = "turn_left turn_right bear_left bear_right u_turn"
_WEATHER = "partly_cloudy rain thunder snow"

# Each is the class of its name. After a colon come the classes that are akin.
_OWN_CLASS = f"""
search: zoom_in zoom_out | bluetooth_off | wifi_off | pause | close | microphone_off | power
music: playlist tiktok | mute: notification_off | add: person_add zoom_in
minus: zoom_out block | delete: backspace | edit: brush | star: sparkles | heart
person: people person_add contacts | lock: unlock shield | unlock: lock
download: cloud_transfer arrow_down inbox | mail: inbox | calendar | folder | shuffle | moon
airplane: send | fuel: charger | flashlight: bolt | fan | cart: basket bag | snowflake: snow
globe | seatbelt | car: truck bus | battery | apps: dialpad | share: upload external redo send
help | brightness: partly_cloudy contrast | home: store | undo: turn_left history
redo: turn_right refresh | settings: sliders wrench tools | sliders
wifi: wifi_off broadcast rss | bluetooth: bluetooth_off | play: youtube play_store | more
next: fast_forward chevron_right arrow_right | previous: rewind chevron_left
fast_forward: next | rewind: previous | menu: more apps list sort filter | warning: error
error: warning | info | microphone: microphone_off
phone: crossed_out smartphone call_end whatsapp | volume: mute megaphone
notification: notification_off | notification_off: crossed_out mute | check: checkbox_on shield
refresh: repeat history redo undo | repeat: refresh repeat_one swap | repeat_one: repeat
camera: video crossed_out instagram | video: camera play film youtube
signal: wifi crossed_out chart | location: navigation crossed_out crosshair map pin
message: mail wechat messenger whatsapp
navigation: location compass map send arrow_up turn_left turn_right | u_turn: undo redo
swap: repeat | eye_off: eye | key | cast: monitor | external: share | wrench: tools | headphones
thumb_up | thumb_down | cloud: {_WEATHER} cloud_transfer | partly_cloudy: cloud
rain: thunder drop snow umbrella | thunder: rain bolt | snow: snowflake rain | wind: fan
umbrella | thermometer | drop: rain fire | fire | leaf | bolt: thunder flashlight | bulb | plug
charger: fuel plug | steering_wheel | speedometer | bus: train | train: bus | bicycle | walk
truck | compass: navigation | crosshair | layers | bookmark | tag | book | file: copy clipboard
clipboard: file | archive: inbox | inbox: archive mail | image | film: video | link: attachment
list: menu playlist | history: clock | alarm: clock timer notification
timer: clock alarm hourglass | hourglass | people: person | person_add: person | smile
backspace | dialpad: apps keyboard | keyboard | smartphone: phone | monitor: laptop
laptop: monitor | watch | printer | usb | sd_card | rss: wifi | database | chip | shield
fingerprint | qr_code: scan | barcode: scan | block: minus | wallet: card | card: wallet
bank: building | gift | bag: basket cart | basket: bag cart | briefcase: bag | building: bank
ticket | crown | trophy | medal | cake | coffee | bed | rocket | palette | brush: edit
scissors | crop | contrast | calculator | gamepad | puzzle | bug | code | translate
megaphone: volume | paw | sparkles: star"""
_OWN_CLASS_AND_MORE = """
upload exit fullscreen zoom_in zoom_out seat defrost parking map flag copy attachment filter sort
playlist contacts scan store gem"""
_MARKS = """
android apple google chrome play_store youtube facebook messenger instagram twitter whatsapp
linkedin github spotify tiktok wechat qq weibo alipay bmw volkswagen tesla"""
MARKS = _MARKS.split()


def _icon(classes: str, akin: str = "", *, varied: bool = False) -> Icon:
    return Icon(tuple(classes.split()), tuple(akin.split()), varied)


_ENTRIES = (entry.partition(":") for entry in _OWN_CLASS.strip().replace("\n", "|").split("|"))
MEANINGS: dict[str, Icon] = {
    **{name.strip(): _icon(name, akin) for name, _, akin in _ENTRIES},
    **{name: _icon(name, varied=True) for name in (*_OWN_CLASS_AND_MORE.split(), *MARKS)},
    "back": _icon("arrow_left chevron_left", "undo triangle_left turn_left"),
    "forward": _icon("arrow_right chevron_right"),
    "up": _icon("arrow_up chevron_up", "triangle_up upload"),
    "down": _icon("arrow_down chevron_down", "download triangle_down"),
    "left_turn": _icon("turn_left", "bear_left arrow_left undo"),
    "right_turn": _icon("turn_right", "bear_right arrow_right redo"),
    "clock": _icon("clock alarm", "timer history watch"),
    "eye": _icon("eye", "eye_off"),
    "paper_plane": _icon("send", "navigation"),
    "floppy_disk": _icon("save"),
    "paperclip": _icon("attachment"),
    "funnel": _icon("filter"),
    "graduation_cap": _icon("school"),
    "cutlery": _icon("restaurant"),
    "chart": _icon("chart line_chart pie_chart", "signal"),
    "hang_up": _icon("call_end", varied=True),
    "radio": _icon("tuner", varied=True),
    "hotspot": _icon("broadcast", varied=True),
}
# Wider names for the same pictures.
_WIDER: dict[str, Icon] = {
    "arrow": _icon(
        f"{_ARROWS} {_CHEVRONS} {_TURNS} undo redo",
        "triangle_up triangle_down triangle_left play navigation send download upload swap exit",
    ),
    "chevron": _icon(_CHEVRONS, f"{_ARROWS} triangle_up triangle_down"),
    "dropdown": _icon("triangle_down chevron_down", "triangle_up chevron_up arrow_down"),
    "turn": _icon(_TURNS, f"{_ARROWS} undo redo"),
    "straight": _icon("arrow_up", "navigation bear_left bear_right"),
    "exclamation": _icon("warning error", varied=True),
    "reveal": _icon("eye eye_off"),
    "locate": _icon("crosshair", varied=True),
    "like": _icon("thumb_up heart"),
    "favourite": _icon("star heart", "bookmark"),
    "weather": _icon(_WEATHER, varied=True),
    "cloudy": _icon("cloud partly_cloudy"),
    "tools": _icon("tools wrench", varied=True),
    "pin": _icon("pin location"),
    "money": _icon("money banknote", varied=True),
    "send": _icon("send", varied=True),
    "save": _icon("save", varied=True),
    # A battery with a bolt in it. Other drawings of it are not known.
    "charging": _icon("battery", "bolt plug charger", varied=True),
    # Its letters, or Android's key in the status bar.
    "vpn": _icon("key", "shield"),
}
PICTURES = dict(MEANINGS)
"""One name for each picture, as a list of a screen's icons gives them."""
MEANINGS |= _WIDER
ICONS = frozenset(MEANINGS)

# One of each set stands where the others would, so seeing it is reason to think them absent.
ALTERNATIVES = (
    ("play", "pause"),
    ("left_turn", "right_turn", "u_turn", "straight"),
    ("brightness", "cloud", "partly_cloudy", "rain", "thunder", "snow", "moon"),
    ("volume", "mute"),
    ("eye", "eye_off"),
    ("microphone", "microphone_off"),
)
# These look much the same wherever they are drawn.
_SIGNS = """
back forward up down chevron dropdown add minus close check more menu search play pause next
previous bluetooth wifi share power left_turn right_turn"""
SIGNS = frozenset(_SIGNS.split())
