"""What must hold of any claim, on screens drawn from a seed."""

import random

import pytest

from device_agent_sidecar.evidence import calibration
from device_agent_sidecar.local.reading.reader import Reader
from tests.support.judging import verdict
from tests.support.screens import Canvas

LABELS = ["Range", "Volume", "Balance", "Treble", "Fan speed", "Humidity", "Altitude", "Bass"]
STYLES = [("#14181f", "white"), ("#f4f4f4", "#222"), ("#0b2a4a", "#ffd479")]
SEEDS = range(4)


def table(seed):
    chance = random.Random(seed)
    ground, ink = chance.choice(STYLES)
    canvas, size = Canvas(640, 360, ground), chance.randint(18, 28)
    values = dict(zip(chance.sample(LABELS, 4), chance.sample(range(10, 400), 4), strict=True))
    for row, (label, value) in enumerate(values.items()):
        canvas.text(label, 30, 30 + 75 * row, size=size, colour=ink)
        canvas.text(str(value), 480, 30 + 75 * row, size=size, colour=ink)
    return canvas.screen(), values


def statements(values, chance):
    """Each with a gap for "not", and whether it is true; None if it is about nothing."""
    order = list(values)
    for label in LABELS:
        yield f'"{label}" is {{}}visible', label in values
        number = chance.choice([*values.values(), chance.randint(10, 400)])
        value = values.get(label)
        yield f'"{label}" is {{}}{number}', value and value == number
        yield f'"{label}" is {{}}above {number}', value and value > number
        other = chance.choice([name for name in order if name != label])
        yield f'"{label}" is {{}}below "{other}"', label in order[order.index(other) :]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_claim_and_its_negation_never_both_pass_and_neither_is_wrong(seed):
    screen, values = table(seed)
    decided = []
    for form, truth in statements(values, random.Random(seed)):
        plain, negated = (verdict(screen, form.format(word)) for word in ("", "not "))
        assert (plain, negated) != ("pass", "pass"), form
        assert plain != ("fail" if truth else "pass"), form
        assert negated != ("fail" if truth is False else "pass"), form
        decided.append(plain != "inconclusive")
    assert sum(decided) > 0.8 * len(decided)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_poorer_look_or_a_critical_claim_never_adds_a_pass(seed):
    screen, values = table(seed)
    unsettled = type(screen)(frame=screen.frame, unsettled=True)
    for form, _ in statements(values, random.Random(seed)):
        for claim in (form.format(""), form.format("not ")):
            if verdict(screen, claim) != "pass":
                assert verdict(unsettled, claim) != "pass", claim
                assert verdict(screen, claim, critical=True) != "pass", claim


@pytest.mark.parametrize("kind", ["text", "value", "state", "icon", "overlay", "layout"])
@pytest.mark.parametrize("truth", [0.0, 0.03, 0.5, 0.9])
def test_calibration_treats_a_statement_and_its_negation_alike(kind, truth):
    both = calibration.calibrated(kind, truth) + calibration.calibrated(kind, 1 - truth)
    assert both == pytest.approx(1)


def test_the_lines_found_on_a_screen_do_not_depend_on_the_screens_before_it():
    def page(labels):
        canvas = Canvas(640, 360, "#14181f")
        for label in labels:
            place = LABELS.index(label)
            canvas.text(label, 30 + 300 * (place % 2), 30 + 80 * (place // 2), size=14 + 2 * place)
            # The detector is in two minds about shapes like icons.
            middle = (250 + 300 * (place % 2), 45 + 80 * (place // 2), 10 + 2 * place)
            canvas.draw.regular_polygon(middle, 3 + place, outline="white", width=3)
        return canvas.pixels

    fresh, used = Reader(), Reader()
    for label in LABELS:
        used.layout_of(page([label]), photographed=False)

    lines = [reader.layout_of(page(LABELS), photographed=False).lines for reader in (fresh, used)]

    assert len(lines[0]) >= len(LABELS)
    assert lines[0] == lines[1]
