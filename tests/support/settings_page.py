"""One settings page that can be drawn at any size, with claims about it."""

from tests.support.screens import Canvas

_ROWS = (
    ("Bluetooth", "Connected to Pixel 8", True),
    ("Wi-Fi hotspot", "Nobody has joined", False),
    ("Night mode", "Follows the headlights", True),
)
CLAIMS = {
    "'Wi-Fi hotspot' is shown": "pass",
    "'Follows the headlights' is shown": "pass",
    "'Software version 14.2.7' is shown": "pass",
    "'Navigation' is not shown": "pass",
    "'Bluetooth' is above 'Night mode'": "pass",
    "the Bluetooth switch is on": "pass",
    "'Navigation' is shown": "fail",
    "'Software version 14.2.1' is shown": "fail",
    "'Night mode' is not shown": "fail",
    "the Wi-Fi hotspot switch is on": "fail",
}


def settings_page(width=960, height=540, *, light=False, title="Settings"):
    """Laid out on a height of 540, and drawn natively at the size asked for."""
    ground, bar, ink, faint = (
        ("#e4e6ea", "#c9ced6", "#111", "#555") if light else ("#14181f", "#2a313d", "#eee", "#9aa")
    )
    canvas, unit = Canvas(width, height, ground), height / 540

    def write(text, x, y, size, colour):
        canvas.text(text, round(x * unit), round(y * unit), size=round(size * unit), colour=colour)

    canvas.draw.rectangle((0, 0, width, 84 * unit), fill=bar)
    write(title, 40, 22, 36, ink)
    write("21.5 C", width / unit - 130, 28, 26, ink)
    for index, (name, detail, is_on) in enumerate(_ROWS):
        top = 112 + 118 * index
        write(name, 40, top, 30, ink)
        write(detail, 40, top + 44, 21, faint)
        _switch(canvas.draw, width - 140 * unit, (top + 14) * unit, unit, is_on)
        canvas.draw.rectangle((0, (top + 96) * unit, width, (top + 97) * unit), fill=bar)
    write("Software version 14.2.7", 40, 484, 18, faint)
    return canvas


def _switch(draw, x, y, unit, is_on):
    track = (x, y, x + 78 * unit, y + 44 * unit)
    draw.rounded_rectangle(track, 22 * unit, fill="#2f7df6" if is_on else "#5b616b")
    left = x + (39 if is_on else 5) * unit
    draw.ellipse((left, y + 5 * unit, left + 34 * unit, y + 39 * unit), fill="#f0f0f0")
