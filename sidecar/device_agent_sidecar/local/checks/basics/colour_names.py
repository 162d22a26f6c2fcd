"""Says which colours people call by each name."""

from typing import NamedTuple

from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR

Colour = tuple[float, float, float]
"""Hue in degrees; saturation and value from 0 to 1."""
Span = tuple[float, float]


class _Range(NamedTuple):
    hue: Span
    saturation: Span
    value: Span

    def holds(self, colour: Colour) -> bool:
        hue, saturation, value = colour
        return (
            any(self.hue[0] <= hue + turn <= self.hue[1] for turn in (-360, 0, 360))
            and self.saturation[0] <= saturation <= self.saturation[1]
            and self.value[0] <= value <= self.value[1]
        )


class _Name(NamedTuple):
    # What everyone calls so, and what some would.
    sure: tuple[_Range, ...]
    maybe: tuple[_Range, ...]


_ANY_HUE, _VIVID, _TINTED = (0, 360), (0.45, 1), (0.12, 1)
_PASTEL, _BRIGHT, _DEEP = (0.2, 0.68), (0.85, 1), (0.25, 0.52)


def _hue(core: Span, fringe: Span, *, darkest: float = 0.45, pastel: Span | None = None) -> _Name:
    sure = [_Range(core, _VIVID, (darkest, 1))]
    sure += [_Range(pastel, (0.22, 0.45), _BRIGHT)] if pastel else []
    return _Name(tuple(sure), (_Range(fringe, _TINTED, _TINTED),))


def _light(core: Span, fringe: Span) -> _Name:
    return _Name((_Range(core, _PASTEL, _BRIGHT),), (_Range(fringe, (0.04, 1), (0.55, 1)),))


def _dark(core: Span, fringe: Span) -> _Name:
    return _Name((_Range(core, _VIVID, _DEEP),), (_Range(fringe, _TINTED, (0.08, 0.88)),))


def _grey(core: Span, fringe: Span) -> _Name:
    return _Name((_Range(_ANY_HUE, (0, 0.1), core),), (_Range(_ANY_HUE, (0, 0.35), fringe),))


_NEUTRAL = {
    "white": _Name(
        (_Range(_ANY_HUE, (0, 0.04), (0.9, 1)), _Range((180, 270), (0, 0.08), (0.9, 1))),
        (_Range(_ANY_HUE, (0, 0.25), (0.7, 1)),),
    ),
    "black": _Name(
        (_Range(_ANY_HUE, (0, 1), (0, 0.14)),),
        (_Range(_ANY_HUE, (0, 1), (0, 0.2)), _Range(_ANY_HUE, (0, 0.4), (0, 0.38))),
    ),
    "grey": _grey((0.35, 0.72), (0.1, 0.94)),
    "light grey": _grey((0.74, 0.9), (0.5, 0.98)),
    "dark grey": _grey((0.2, 0.38), (0.08, 0.6)),
}
HUES = {
    "red": _hue((-14, 12), (-30, 24)),
    "orange": _hue((19, 38), (8, 50)),
    "amber": _hue((32, 48), (20, 60)),
    "yellow": _hue((42, 63), (36, 75)),
    "green": _hue((85, 158), (62, 182), darkest=0.3, pastel=(95, 145)),
    "cyan": _hue((170, 190), (155, 208)),
    "blue": _hue((195, 240), (178, 262), darkest=0.35, pastel=(198, 222)),
    "purple": _hue((256, 292), (242, 320), darkest=0.35, pastel=(262, 290)),
    "pink": _hue((310, 338), (290, 372), pastel=(320, 350)),
    "orange red": _hue((8, 20), (-10, 35)),
    "gold": _hue((40, 52), (25, 62), darkest=0.7),
    "brown": _dark((15, 38), (-5, 55)),
    "light blue": _light((192, 222), (172, 255)),
    "light green": _light((85, 145), (62, 182)),
    "light purple": _light((255, 290), (230, 320)),
    "light yellow": _light((48, 62), (30, 75)),
    "light pink": _light((320, 350), (290, 380)),
    "dark blue": _dark((205, 240), (178, 262)),
    "dark green": _dark((95, 160), (62, 190)),
    "dark red": _dark((-14, 8), (-35, 24)),
    "dark purple": _dark((258, 292), (240, 325)),
}
_NAMES = _NEUTRAL | HUES


def is_called(colour: Colour, name: str) -> float:
    """Return the chance that people call a colour by a name."""
    sure, maybe = (any(one.holds(colour) for one in ranges) for ranges in _NAMES[name])
    return STRONG if sure else UNCLEAR if maybe else 1 - STRONG


def name_of(colour: Colour) -> str:
    """Return the name that fits a colour best."""
    plain = [name for name in _NAMES if " " not in name]
    return max(plain, key=lambda name: is_called(colour, name))
