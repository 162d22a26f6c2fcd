"""Says which drawings and which public icons teach each class, and rasterises them."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from training.widgets.icon_names import label_of, stem_of
from training.widgets.sprites import COLOURED_SETS, Sprites, rasterised, svg_of

from .symbols import Symbols, mirrored

DRAWINGS_PER_CLASS = 300
OTHERS_PER_SET = 120


def _either_way(s: Symbols, body: str) -> str:
    return mirrored(body) if s.rng.random() < 0.25 else body


def _switched_off(s: Symbols) -> str:
    skid, seated = s.car_from_behind(skidding=True), s.seated(airbag=True)
    body = s.rng.choice([skid, skid, seated, s.drum("P"), s.drum("ABS")])
    return s.rng.choice([s.crossed, s.captioned])(body)


def _other(s: Symbols) -> str:
    return s.rng.choice(
        [
            lambda: _either_way(s, s.bent_arrow()),
            lambda: mirrored(s.bent_arrow()),
            lambda: s.seated(airbag=False),
            lambda: s.car_from_above(doors=()),
            lambda: s.car_from_behind(skidding=False),
            lambda: f'<g transform="rotate({s.rng.choice([90, 270])} 50 50)">{s.arrow()}</g>',
        ]
    )()


# The lamps come first. The rest are near misses, which the judge must know apart from "other".
DRAWINGS: dict[str, Callable[[Symbols], str]] = {
    "seat_belt": lambda s: _either_way(s, s.belted()),
    "high_beam": lambda s: _either_way(s, s.headlamp(dipped=False)),
    "low_beam": lambda s: _either_way(s, s.headlamp(dipped=True)),
    "turn_left": Symbols.arrow,
    "turn_right": lambda s: mirrored(s.arrow()),
    "engine": Symbols.engine,
    "oil": Symbols.oil_can,
    "battery": Symbols.battery,
    "abs": lambda s: s.drum("ABS", shoes=s.rng.random() < 0.85),
    "airbag": lambda s: _either_way(s, s.seated(airbag=True)),
    "parking_brake": lambda s: s.drum("P"),
    "tyre_pressure": Symbols.tyre,
    "fuel": Symbols.fuel_pump,
    "coolant": lambda s: s.thermometer(in_water=True),
    "fog_front": lambda s: s.headlamp(dipped=s.rng.random() < 0.8, fog=True),
    "fog_rear": lambda s: mirrored(s.headlamp(dipped=s.rng.random() < 0.2, fog=True)),
    "door_open": lambda s: s.car_from_above(doors=s.rng.choice([(-1, 1), (-1, 1), (-1,), (1,)])),
    "esc": lambda s: _either_way(s, s.car_from_behind(skidding=True)),
    "hazard": lambda s: s.triangle("triangle"),
    "brake": lambda s: s.drum("!"),
    "lettered": lambda s: s.drum(s.rng.choice(["A", "H", "R", "ESP", "ESC", "HOLD", "EBS", "ASR"])),
    "ringed_p": lambda s: s.drum("P", shoes=False),
    "automatic_beam": lambda s: s.headlamp(dipped=s.rng.random() < 0.4, letter="A"),
    "switched_off": _switched_off,
    "warning": lambda s: s.triangle("!"),
    "pointer_left": lambda s: s.triangle("left"),
    "pointer_right": lambda s: mirrored(s.triangle("left")),
    "thermometer": lambda s: s.thermometer(in_water=False),
    "side_lights": Symbols.side_lights,
    "cruise": Symbols.cruise,
    "glow_plug": Symbols.glow_plug,
    "lane": Symbols.lane,
    "windscreen": Symbols.windscreen,
    "steering": Symbols.steering_wheel,
    "other": _other,
}
CLASSES = [*DRAWINGS, "charge", "fluid", "text"]

# Patterns for the whole of `set:stem`.
_PUBLIC = {
    "seat_belt": r".*:seatbelt",
    "high_beam": r"mdi:car-light-high|.*:hight-beam-headlights|ph:headlights",
    "low_beam": r"mdi:car-light-dimmed|.*:low-beam-headlights",
    "turn_left": r".*:(arrow-(big|fat)-left|large-arrow-left)",
    "turn_right": r".*:(arrow-(big|fat)-right|large-arrow-right)",
    "engine": r"(mdi|mingcute|ph|lucide|tabler):engine",
    "oil": r"mdi:oil",
    "battery": r".*:car-battery",
    "abs": r"mdi:car-brake-abs",
    "airbag": r"mdi:airbag",
    "parking_brake": r"mdi:car-brake-parking",
    "tyre_pressure": r"mdi:car-tire-alert",
    "fuel": r".*:((local-)?gas-(station|pump)|fuel-pump)|lucide:fuel",
    "coolant": r"mdi:coolant-temperature",
    "fog_front": r"mdi:car-light-fog|.*:front-fog-lights",
    "fog_rear": r".*:rare-fog-lights",
    "door_open": r"mingcute:car-door",
    "esc": r"mdi:car-traction-control",
    "hazard": r"mdi:hazard-lights",
    "brake": r"mdi:car-brake-alert|mingcute:brake|iconoir:hand-brake",
    "lettered": r"mdi:car-(brake-(hold|retarder|temperature|low-pressure|fluid-level)|esp)",
    "ringed_p": r".*:((circle-|local-)?parking|p-circle|parking-circle|circle-letter-p)",
    "automatic_beam": r"mdi:car-light-alert",
    "switched_off": r".*:(engine|gas-station)-off",
    "thermometer": r".*:(thermometer|temperature|device-thermostat)(-half|-simple|-high|-low)?",
    "fluid": r"mdi:(oil-(level|temperature)|car-coolant-level)|(mingcute|ri):oil",
    "charge": r".*:ev-station",
    "side_lights": r"mdi:car-parking-lights|.*:parking-lights",
    "cruise": r"mdi:car-(cruise-control|speed-limiter)",
    "windscreen": r"mdi:(car-defrost.*|wiper.*)|.*:.*windshield.*",
    "steering": r".*:steering(-wheel)?",
    "other": r"mdi:car-seat.*|.*:(light-?bulb|bulb)",
}
_WIDGET_CLASSES = {
    "arrow_left": "pointer_left",
    "chevron_left": "pointer_left",
    "arrow_right": "pointer_right",
    "chevron_right": "pointer_right",
    "play": "pointer_right",
    "warning": "warning",
    "battery": "charge",
}
_WITH_BROAD_ARROWS = (
    "mdi",
    "bi",
    "ph",
    "ri",
    "mingcute",
    "f7",
    "fa",
    "bxs",
    "mynaui",
    "teenyicons",
)
_LIKE_A_LAMP = ("fuel", "charger", "parking", "speedometer", "steering_wheel", "defrost", "seat")
# These may look like a lamp, and so are no example of "other".
_LOOKALIKE = re.compile(r"belt|engine|oil|therm|temperat|brake|tire|tyre|abs|charg|door|airbag")


def lamp_masks(node_modules: Path, seed: int) -> Sprites:
    """Return masks by class. Each is named `set:name`, and our own drawings `drawn:`."""
    rng = Random(seed)
    chosen = [*_drawn(rng)]
    for path in sorted(node_modules.glob("@iconify-json/*/icons.json")):
        if path.parent.name not in COLOURED_SETS:
            chosen += _public(json.loads(path.read_text(encoding="utf-8")), rng)
    return rasterised(chosen)


def _drawn(rng: Random) -> Iterator[tuple[str, str, str]]:
    for label, draw in DRAWINGS.items():
        for _ in range(DRAWINGS_PER_CLASS):
            symbols = Symbols(rng)
            yield label, "drawn:", symbols.svg(draw(symbols))


def _public(icon_set: dict, rng: Random) -> Iterator[tuple[str, str, str]]:
    prefix, styles = icon_set["prefix"], defaultdict(list)
    for name in icon_set["icons"]:
        styles[stem_of(name)].append(name)
    labels = {stem: _label(prefix, stem) for stem in styles}
    rare = [stem for stem, label in labels.items() if label == "rare"]
    kept = [stem for stem, label in labels.items() if label in CLASSES]
    for stem in kept + rng.sample(rare, min(len(rare), OTHERS_PER_SET)):
        label = "other" if labels[stem] == "rare" else str(labels[stem])
        for name in rng.sample(styles[stem], 1 if label == "other" else min(4, len(styles[stem]))):
            yield label, f"{prefix}:{name}", svg_of(icon_set, name)


_COMPILED = {label: re.compile(pattern) for label, pattern in _PUBLIC.items()}


def _label(prefix: str, stem: str) -> str | None:
    """Return the class that an icon teaches, "rare" for one of the mass of others, or None."""
    for label, pattern in _COMPILED.items():
        if pattern.fullmatch(f"{prefix}:{stem}"):
            return label
    widget = label_of(prefix, stem)
    if widget is None or widget in _LIKE_A_LAMP or _LOOKALIKE.search(stem):
        return None
    # A solid arrow of the plain name may be the very shape of a turn indicator.
    if widget.startswith("arrow_") and prefix in _WITH_BROAD_ARROWS:
        return None
    return "rare" if widget == "other" else _WIDGET_CLASSES.get(widget, "other")
