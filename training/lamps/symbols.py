"""Draws the symbols of ISO 2575, and their near misses, as SVG in a square of 100 units.

Every call gives other proportions and strokes, since each maker draws them in its own way.
"""

from random import Random

# Strokes in a cell 10 wide and 20 tall.
_LETTERS = {
    "A": "M0 20L5 0L10 20M2 14H8",
    "B": "M0 0V20H5C11 20 11 10 5 10H0H5C10 10 10 0 5 0Z",
    "C": "M10 3C7-2 0-1 0 7V13C0 21 7 22 10 17",
    "D": "M0 0V20H3C12 20 12 0 3 0Z",
    "E": "M10 0H0V20H10M0 10H8",
    "F": "M10 0H0V20M0 10H8",
    "H": "M0 0V20M10 0V20M0 10H10",
    "L": "M0 0V20H10",
    "O": "M5 0C-2 0-2 20 5 20C12 20 12 0 5 0",
    "P": "M0 20V0H5C12 0 12 11 5 11H0",
    "R": "M0 20V0H5C11 0 11 11 5 11H0M5 11L10 20",
    "S": "M9 3C7-2 0 0 0 5C0 11 10 9 10 15C10 21 2 22 0 17",
    "!": "M5 0V13M5 18V20",
}


class Symbols:
    """One designer's set of symbols. White is ink, and black cuts it away."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.about = rng, rng.uniform
        self.stroke = rng.uniform(3, 8)
        self.solid = rng.random() < 0.4

    def svg(self, body: str) -> str:
        """Wrap a drawing as `sprites` wants an icon."""
        cap, join = self.rng.choice([("round", "round"), ("butt", "miter")])
        style = f'fill="none" stroke-linecap="{cap}" stroke-linejoin="{join}"'
        name = f"m{self.rng.getrandbits(40)}"
        square = 'x="-6" y="-6" width="112" height="112"'
        return (
            f'viewBox="-6 -6 112 112"><mask id="{name}"><g {style}>{body}</g></mask>'
            f'<rect {square} mask="url(#{name})"/>'
        )

    def line(self, path: str, weight: float = 1, ink: str = "#fff") -> str:
        return f'<path d="{path}" stroke="{ink}" stroke-width="{self.stroke * weight}"/>'

    def fill(self, path: str, ink: str = "#fff") -> str:
        return f'<path d="{path}" fill="{ink}"/>'

    def shape(self, path: str) -> str:
        return self.line(path) + self.fill(path) * self.solid

    def detail(self, path: str, weight: float = 1) -> str:
        """Draw a line inside a shape."""
        return self.line(path, weight, self._inner_ink)

    def word(self, text: str, x: float, y: float, width: float, height: float, ink="#fff") -> str:
        across, down = width / (14.5 * len(text) - 4.5), height / 20
        weight = min(self.stroke / across, self.about(2.2, 3.4))
        letters = "".join(
            f'<path transform="translate({14.5 * index})" d="{_LETTERS[letter]}"/>'
            for index, letter in enumerate(text)
        )
        place = f"translate({x - width / 2} {y - height / 2}) scale({across} {down})"
        return f'<g transform="{place}" stroke="{ink}" stroke-width="{weight}">{letters}</g>'

    def headlamp(self, *, dipped: bool, fog: bool = False, letter: str = "") -> str:
        """Draw a lamp that shines to the left."""
        about, flat, half = self.about, self.about(44, 56), self.about(22, 34)
        top, foot, bulge = 50 - half, 50 + half, about(0, 9)
        tip = about(98, 112)
        body = f"M{flat} {top}C{tip} {top} {tip} {foot} {flat} {foot}"
        body += f"Q{flat - bulge} 50 {flat} {top}Z"
        count = 3 if fog else self.rng.choice([3, 4, 4, 5] if dipped else [3, 4, 5, 5])
        start, end = about(2, 16), flat - about(9, 15)
        drop = (end - start) * about(0.22, 0.55) * dipped
        reach = half * (about(0.5, 0.75) if fog else about(0.72, 1))
        rows = [50 - reach + 2 * reach * row / (count - 1) - drop / 4 for row in range(count)]
        rays = "".join(f"M{end} {y}L{start} {y + drop}" for y in rows)
        if fog:
            x, sway = (start + end) / 2, about(-11, 11)
            rays += f"M{x} {top}q{sway} {half / 2} 0 {half + 2}t0 {half + 2}"
        drawn = self.shape(body) + self.line(rays, min(1, 1.1 * reach / (count - 1) / self.stroke))
        return drawn + (
            self.word(letter, flat + 17, 50, 17, half, self._inner_ink) if letter else ""
        )

    def drum(self, text: str, *, shoes: bool = True) -> str:
        """Draw letters in a ring, between the two shoes of a brake."""
        radius = self.about(28, 37)
        outer, angle = radius + self.about(9, 13), self.about(0.55, 0.8)
        x, y = outer * (1 - angle**2) ** 0.5, outer * angle
        arcs = "".join(
            f"M{50 + side * x} {50 - y}A{outer} {outer} 0 0 {int(side > 0)} "
            f"{50 + side * x} {50 + y}"
            for side in (-1, 1)
        )
        self.stroke, self.solid = min(self.stroke, 6.5), self.rng.random() < 0.15
        wide = len(text) > 1
        width = radius * (self.about(1.3, 1.65) if wide else self.about(0.5, 0.75))
        height = radius * (self.about(0.55, 0.85) if wide else self.about(0.9, 1.25))
        letters = self.word(text, 50 + 2 * (text == "P"), 50, width, height, self._inner_ink)
        return self.shape(_circle(50, 50, radius)) + self.line(arcs) * shoes + letters

    @property
    def _inner_ink(self) -> str:
        return "#000" if self.solid else "#fff"

    def arrow(self) -> str:
        """Draw a broad arrow that points left."""
        neck, head, tail = self.about(36, 58), self.about(28, 46), self.about(78, 98)
        shaft = head * self.about(0.34, 0.6)
        self.solid = self.rng.random() < 0.75
        self.stroke *= 0.7
        return self.shape(
            f"M3 50L{neck} {50 - head}V{50 - shaft}H{tail}V{50 + shaft}H{neck}V{50 + head}Z"
        )

    def bent_arrow(self) -> str:
        """Draw the arrow of a turn in a route."""
        y, x, bend = self.about(24, 40), self.about(62, 88), self.about(0, 28)
        head = self.about(18, 26)
        shaft = self.line(f"M{x} 98V{y + bend}Q{x} {y} {x - bend} {y}H30", self.about(2, 3))
        return shaft + self.fill(f"M2 {y}L36 {y - head}V{y + head}Z")

    def triangle(self, inside: str) -> str:
        top = self.about(6, 16)
        outer = f"M50 {top}L95 88H5Z"
        if inside == "!":
            return self.shape(outer) + self.detail("M50 38V64M50 71V79", 1.3)
        if inside == "left":
            return self.shape(f"M{top} 50L88 5V95Z")
        share, middle = self.about(0.35, 0.55), (top + 176) / 3
        foot = middle + (88 - middle) * share
        inner = f"M50 {middle + (top - middle) * share}L{50 + 45 * share} {foot}H{50 - 45 * share}Z"
        return self.line(outer + inner, 0.8)

    def battery(self) -> str:
        about = self.about
        top, foot, post, wide = about(24, 34), about(74, 86), about(16, 24), about(10, 18)
        rise, y, arm = about(7, 12), about(46, 58), about(7, 10)
        posts = "".join(f"M{x} {top}v{-rise}h{wide}v{rise}Z" for x in (post, 100 - post - wide))
        plus = self.rng.choice([29, 71, 71])
        signs = f"M{29 - arm} {y}h{2 * arm}M{71 - arm} {y}h{2 * arm}M{plus} {y - arm}v{2 * arm}"
        caps = self.rng.choice([self.fill, self.shape])(posts)
        return self.shape(f"M5 {top}H95V{foot}H5Z") + caps + self.detail(signs, 0.9)

    def engine(self) -> str:
        about = self.about
        top, foot, left, right = about(28, 36), about(74, 82), about(14, 20), about(74, 80)
        step, cap = top + about(6, 12), top - about(8, 13)
        block = (
            f"M{left} {step}H{about(24, 30)}L{about(28, 34)} {top}H{about(58, 66)}"
            f"L{about(64, 70)} {step}H{right}v8h7v-8H{about(91, 96)}Q{about(95, 102)} 56 93 "
            f"{foot - 4}H{right + 7}v-9h-7L{right - about(0, 6)} {foot}H{about(40, 48)}"
            f"L{about(28, 34)} {foot - 11}H{left}Z"
        )
        fittings = f"M47 {top}V{cap}M{about(30, 38)} {cap}H{about(56, 63)}"
        fittings += f"M{left} 55H5M5 {about(40, 46)}V{about(64, 70)}"
        self.stroke = min(self.stroke, 6.5)
        mark = self.rng.choice(["", "", "", "M53 42L43 56H56L47 70", "M32 55h8m3 0h8m3 0h8m3 0h6"])
        return self.shape(block) + self.line(fittings) + self.detail(mark)

    def oil_can(self) -> str:
        about = self.about
        top, foot, left, tip = about(42, 48), about(64, 72), about(15, 22), about(34, 42)
        can = (
            f"M{left} {top}H{about(46, 54)}L{about(55, 60)} {top + 7}L90 {tip}l5 4l-7-1"
            f"L{about(60, 68)} {foot}H{left}Z"
        )
        handle = (
            f"M{left} {top + 2}L{about(4, 8)} {top - about(4, 9)}L2 {top + 5}L{left} {top + 12}"
        )
        lid = f"M37 {top}v-9m-8 0h16"
        self.stroke = min(self.stroke * 0.75, 5.5)
        self.solid = self.rng.random() < 0.25
        drop = f"M95 {tip + about(9, 14)}c-10 16 10 16 0 0"
        return self.shape(can) + self.line(handle + lid) + self.fill(drop) + self.line(drop, 0.5)

    def thermometer(self, *, in_water: bool) -> str:
        about = self.about
        bulb, reach = about(60, 68), about(14, 24)
        ticks = "".join(f"M50 {y}h{reach}" for y in (15, 29, 43))
        drawn = self.line(f"M50 6V{bulb}", 1.4) + self.line(ticks)
        drawn += self.fill(_circle(50, bulb, about(8, 12)))
        if not in_water:
            return drawn
        swell = about(4, 9)
        sides = "".join(f"M{x} {bulb + 4}q7 {swell} 14 0t14 0" for x in (6, 66))
        below = f"M{about(6, 12)} {bulb + 22}q7 {swell} 14 0" + "t14 0" * 5
        return drawn + self.line(sides + below, 0.85)

    def tyre(self) -> str:
        about = self.about
        neck, belly, foot, top = about(22, 30), about(-8, 6), about(78, 86), about(8, 18)
        heel = about(17, 25)
        wall = (
            f"M{neck} {top}v7C{belly} 38 {belly + 4} 66 {heel} {foot}H{100 - heel}"
            f"C{96 - belly} 66 {100 - belly} 38 {100 - neck} {top + 7}v-7"
        )
        count = self.rng.choice([4, 5, 6])
        places = (heel + 3 + (94 - 2 * heel) * n / (count - 1) for n in range(count))
        depth = about(6, 11)
        tread = "".join(f"M{x} {foot}v{depth}" for x in places)
        return self.line(wall + tread) + self.line(f"M50 {about(20, 30)}V56M50 63v8", 1.3)

    def fuel_pump(self) -> str:
        about = self.about
        left, right, top = about(14, 22), about(56, 64), about(6, 12)
        body = f"M{left} 90V{top + 6}q0-6 6-6H{right - 6}q6 0 6 6V90Z"
        window = f"M{left + 7} {top + 8}H{right - 7}V{about(34, 46)}H{left + 7}Z"
        hose = f"M{right} {about(46, 56)}q11 0 11 10V76c0 12 15 12 15 0V34L{about(70, 76)} 18"
        self.solid = self.rng.random() < 0.75
        drawn = self.shape(body) + self.fill(window, self._inner_ink)
        return drawn + self.line(f"{hose}M{left - 6} 91H{right + 6}M85 32q-8 4-5 10h5", 0.85)

    def belted(self) -> str:
        """Draw a person from the front, with a belt across the chest."""
        about = self.about
        head, half, lap = about(9, 12.5), about(15, 24), about(68, 78)
        neck, waist = 2 * head + about(4, 8), half * about(0.75, 1.1)
        trunk = f"M{50 - waist} {lap}L{50 - half} {neck + 10}q0-10 12-10H{38 + half}q12 0 12 10"
        drawn = self.fill(_circle(50, head + 1, head)) + self.fill(f"{trunk}L{50 + waist} {lap}Z")
        legs, arms = self.rng.random(), half + about(4, 9)
        if legs < 0.5:
            splay = about(0, 8)
            pair = (
                f"M{50 + s * (waist - 6)} {lap}L{50 + s * (waist - 6 + splay)} 98" for s in (-1, 1)
            )
            drawn += self.line("".join(pair), about(10, 15) / self.stroke)
        elif legs < 0.85:
            drawn += self.fill(
                f"M{50 - waist} {lap}l-3 20q{waist + 3} -10 {2 * waist + 6} 0l-3-20Z"
            )
        if self.rng.random() < 0.4:
            pair = (
                f"M{50 + s * (half - 3)} {neck + 6}L{50 + s * arms} {lap - 12}" for s in (-1, 1)
            )
            drawn += self.line("".join(pair), 8 / self.stroke)
        reach = half + about(3, 16)
        belt = f"M{50 + reach * about(0.7, 1)} {neck - about(0, 10)}L{50 - reach} {lap}"
        belt += f"M{50 - reach} {lap + 2}Q50 {lap - about(-6, 8)} {50 + reach} {lap + 2}"
        return drawn + self.line(belt, about(11, 16) / self.stroke, "#000") + self.line(belt, 0.8)

    def seated(self, *, airbag: bool) -> str:
        """Draw a person from the side, facing left."""
        about = self.about
        back, hip, knee = about(72, 82), about(58, 68), about(26, 36)
        body = f"M{back} 40L{hip} 76L{knee} {about(64, 74)}L{knee - about(10, 20)} 94"
        drawn = self.fill(_circle(back + about(0, 5), 17, about(9, 12)))
        drawn += self.line(body, about(11, 17) / self.stroke)
        if self.rng.random() < 0.6:
            belt = f"M{back + 12} 34L{hip - 14} 74"
            drawn += self.line(belt, 1.4, "#000") + self.line(belt, 0.6)
        if self.rng.random() < 0.5:
            drawn += self.line(f"M{back + 17} 42L{hip + 12} 91H{knee + 6}", 0.8)
        bag = _circle(about(28, 38), about(26, 34), about(17, 25))
        return drawn + self.rng.choice([self.fill, self.fill, self.line])(bag) * airbag

    def car_from_above(self, *, doors: tuple[int, ...]) -> str:
        about = self.about
        half, nose, swing = about(17, 23), about(8, 20), about(14, 26)
        left, right = 50 - half, 50 + half
        body = f"M{left} {nose}C{left} -2 {right} -2 {right} {nose}"
        body += f"V88C{right} 100 {left} 100 {left} 88Z"
        self.solid = self.rng.random() < 0.65
        panes = f"M{left + 4} 30Q50 22 {right - 4} 30l-4 13H{left + 8}Z"
        panes += f"M{left + 8} 72H{right - 8}l3 10Q50 87 {left + 5} 82Z"
        hinges = self.rng.choice([[36], [36], [34, 58]])
        open_ = "".join(f"M{50 + s * half} {y}l{s * swing} 19" for s in doors for y in hinges)
        return self.shape(body) + self.fill(panes, self._inner_ink) + self.line(open_, 1.25)

    def car_from_behind(self, *, skidding: bool) -> str:
        about = self.about
        left, roof, sill = about(20, 27), about(4, 8), about(42, 48)
        right = 100 - left
        body = f"M{left} {sill}V25L{left + 8} {roof}H{right - 8}L{right} 25V{sill}Z"
        self.solid = self.rng.random() < 0.7
        pane = f"M{left + 6} 23L{left + 11} {roof + 4}H{right - 11}L{right - 6} 23Z"
        wheels = f"M{left + 5} {sill}v8M{right - 5} {sill}v8"
        drawn = self.shape(body) + self.fill(pane, self._inner_ink) + self.line(wheels, 1.6)
        sway = about(16, 30)
        bends = f"c{-sway} 8 {sway * 0.8} 14 0 24q-6 4-14 8" if skidding else "v34"
        tracks = "".join(f"M{x} {sill + 15}{bends}" for x in (left + 7, right - 3))
        return drawn + self.line(tracks) * (skidding or self.rng.random() < 0.4)

    def side_lights(self) -> str:
        """Draw two small lamps, back to back."""
        half, face, fan = self.about(11, 18), self.about(24, 30), self.about(4, 12)
        body = f"M{face} {50 - half}C52 {50 - half} 52 {50 + half} {face} {50 + half}Z"
        rays = "".join(
            f"M{face - 8} {50 + s * half * 0.8}L3 {50 + s * (half + fan)}" for s in (-1, 1)
        )
        self.stroke = min(self.stroke, 5.5)
        lamp = self.shape(body) + self.line(f"{rays}M{face - 8} 50H1")
        return lamp + mirrored(lamp)

    def cruise(self) -> str:
        """Draw a dial with an arrow that points at its rim."""
        radius = self.about(32, 38)
        foot = radius * 0.7
        rim = f"M{54 - foot} {56 + foot}A{radius} {radius} 0 1 1 {54 + foot} {56 + foot}"
        ticks = "".join(
            f'<g transform="rotate({angle} 54 56)">{self.line(f"M54 {56 - radius}v9", 0.8)}</g>'
            for angle in range(-90, 91, self.rng.choice([45, 60, 90]))
        )
        needle = self.line(f"M54 56L{self.about(34, 42)} 38") + self.fill(_circle(54, 56, 6))
        return (
            self.line(rim)
            + ticks
            + needle
            + self.line("M6 6L18 20")
            + self.fill("M26 29l-19-5l14-13Z")
        )

    def glow_plug(self) -> str:
        """Draw a wire with two loops."""
        top, foot, loop = self.about(24, 34), self.about(76, 88), self.about(12, 22)
        first = f"M4 {top + 10}C4 {foot} {34 + loop} {foot} {34 + loop / 2} {top + 16}"
        first += f"C{34 + loop / 2} {top - 6} {34 - loop / 2} {top - 6} {34 - loop / 2} {top + 16}"
        half = self.line(f"{first}Q{34 - loop / 2} {foot - 14} 50 {foot - 12}")
        return half + mirrored(half)

    def lane(self) -> str:
        """Draw a car between two lines that run together."""
        top, dashes = self.about(16, 34), self.rng.choice(["", 'stroke-dasharray="20 12"'])
        lines = f"<g {dashes}>{self.line(f'M3 92L{top} 8M97 92L{100 - top} 8')}</g>"
        car = self.rng.choice([self.car_from_above(doors=()), self.car_from_behind(skidding=False)])
        return f'{lines}<g transform="translate(17 28) scale(.66)">{car}</g>'

    def windscreen(self) -> str:
        """Draw a windscreen with a jet of water, a wiper or rising heat."""
        top = self.about(30, 42)
        pane = f"M4 {top + 8}Q50 {top - 20} 96 {top + 8}L78 82Q50 68 22 82Z"
        jet = "M50 62V24C50 4 30 4 22 14M50 24C50 4 70 4 78 14"
        heat = "".join(f"M{x} 94q-8-12 0-24t0-24m-6 6l6-8l6 8" for x in (34, 50, 66))
        return self.line(pane) + self.line(self.rng.choice([jet, heat, "M50 92L30 42"]), 0.8)

    def steering_wheel(self) -> str:
        """Draw a wheel with three spokes, and perhaps an exclamation mark beside it."""
        sag = self.about(-4, 8)
        wheel = self.line(_circle(40, 50, 36), 1.2) + self.fill(_circle(40, 52, self.about(8, 14)))
        wheel += self.line(f"M4 {46 + sag}Q40 42 76 {46 + sag}M40 52V86", 1.4)
        return wheel + self.line("M93 18V62M93 72v9", 1.4) * (self.rng.random() < 0.6)

    def crossed(self, body: str) -> str:
        """Strike a symbol through, which says that the system is switched off."""
        slash = self.rng.choice(["M12 10L88 90", "M88 10L12 90"])
        return body + self.line(slash, 2.2, "#000") + self.line(slash, 1.1)

    def captioned(self, body: str) -> str:
        """Write OFF under a symbol."""
        small = f'<g transform="translate(15) scale(.7)">{body}</g>'
        return small + self.word("OFF", 50, 87, self.about(50, 70), 20)


def mirrored(body: str) -> str:
    return f'<g transform="translate(100) scale(-1 1)">{body}</g>'


def _circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"
