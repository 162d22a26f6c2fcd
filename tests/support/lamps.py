"""Draws clusters with tell-tales. The symbols share no code with those that were trained on."""

from PIL import Image, ImageDraw, ImageFont, ImageOps

from tests.support.screens import Canvas

RED, AMBER, GREEN, BLUE, DARK = "#ff2a22", "#ffb000", "#22dd44", "#2b7bff", "#30343a"
_SIDE, _STROKE = 200, 12


def _headlamp(pen, drop, rays):
    pen.arc((35, 40, 190, 160), -90, 90, 255, _STROKE)
    pen.line((110, 40, 110, 160), 255, _STROKE)
    for y in rays:
        pen.line((90, y, 15, y + drop), 255, _STROKE)


def _fog(pen, drop):
    _headlamp(pen, drop, (62, 96, 130))
    pen.line((58, 36, 46, 72, 60, 125, 48, 172), 255, _STROKE - 2, joint="curve")


def _drum(pen, text, size):
    pen.ellipse((32, 32, 168, 168), outline=255, width=_STROKE)
    for start in (-45, 135):
        pen.arc((6, 6, 194, 194), start, start + 90, 255, _STROKE)
    pen.text((100, 100), text, 255, ImageFont.load_default(size), "mm", stroke_width=2)


def _battery(pen):
    pen.rectangle((10, 55, 190, 165), outline=255, width=_STROKE)
    for x in (55, 145):
        pen.rectangle((x - 17, 35, x + 17, 58), 255)
        pen.line((x - 19, 105, x + 19, 105), 255, _STROKE)
    pen.line((145, 86, 145, 124), 255, _STROKE)


def _charge(pen):
    pen.rectangle((10, 55, 175, 145), outline=255, width=_STROKE)
    pen.rectangle((175, 82, 192, 118), 255)
    pen.rectangle((30, 75, 60, 125), 255)


def _seat_belt(pen):
    pen.ellipse((78, 2, 122, 46), 255)
    pen.rounded_rectangle((60, 54, 140, 150), 20, 255)
    for x in (66, 108):
        pen.rectangle((x, 140, x + 26, 196), 255)
    for belt in ((156, 44, 40, 146), (40, 150, 160, 150)):
        pen.line(belt, 0, 26)
        pen.line(belt, 255, 10)


def _arrow(pen):
    pen.polygon((5, 100, 95, 25, 95, 68, 190, 68, 190, 132, 95, 132, 95, 175), 255)


def _unknown(pen):
    pen.regular_polygon((100, 100, 90), 5, outline=255, width=_STROKE)
    pen.line((60, 80, 140, 130, 70, 140), 255, _STROKE)


_SYMBOLS = {
    "high beam": lambda pen: _headlamp(pen, 0, (48, 74, 100, 126, 152)),
    "low beam": lambda pen: _headlamp(pen, 28, (46, 78, 110, 142)),
    "front fog": lambda pen: _fog(pen, 24),
    "rear fog": lambda pen: _fog(pen, 0),
    "left turn": _arrow,
    "right turn": _arrow,
    "ABS": lambda pen: _drum(pen, "ABS", 52),
    "parking brake": lambda pen: _drum(pen, "P", 110),
    "brake": lambda pen: _drum(pen, "!", 110),
    "battery": _battery,
    "charge": _charge,
    "seat belt": _seat_belt,
    "unknown": _unknown,
}


def draw_lamp(canvas, name, colour, x, y, size=44):
    mask = Image.new("L", (_SIDE, _SIDE))
    _SYMBOLS[name](ImageDraw.Draw(mask))
    mask = ImageOps.mirror(mask) if name in ("rear fog", "right turn") else mask
    canvas.image.paste(colour, (x, y), mask.resize((size, size), Image.Resampling.LANCZOS))


def cluster(*lamps, speed=True):
    """A speed, under a row of lamps that are given as (name, colour)."""
    canvas = Canvas(800, 400, "#0b0d10")
    canvas.text("64" if speed else "Menu", 350, 170, size=80)
    canvas.text("km/h" if speed else "Lights", 368, 290)
    for index, (name, colour) in enumerate(lamps):
        draw_lamp(canvas, name, colour, 60 + 110 * index, 40)
    return canvas
