"""Words that narrow a claim are checked, or the claim does not pass."""

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


def rows(title, *entries):
    canvas = Canvas()
    canvas.text(title, 30, 24, size=30)
    for at, (label, value) in enumerate(entries):
        canvas.text(label, 30, 130 + 80 * at)
        canvas.text(value, 560, 130 + 80 * at)
    return canvas


INVOICES = rows("Invoices", ("Acme", "Paid"), ("Bolt", "Overdue"), ("Cato", "Overdue"))
DEVICE = rows("About", ("Storage", "128 GB"), ("Battery", "80%"), ("Speed", "80 Mb/s"))


@pytest.mark.parametrize(
    ("screen", "claim"),
    [
        (INVOICES, 'the first overdue invoice is "Acme"'),
        (INVOICES, '"Bolt" is credited'),
        (INVOICES, "the list has Acme but not Bolt and Cato"),
        (DEVICE, "the storage usage is 128 GB"),
        (DEVICE, "the battery usage is 80%"),
        (DEVICE, "Speed is 80 MB/s"),
    ],
)
def test_a_word_that_narrows_a_claim_is_not_dropped(screen, claim):
    assert verdict(screen, claim) != "pass"


def test_the_same_claims_pass_without_those_words():
    assert verdict(INVOICES, 'the first invoice is "Acme"') == "pass"
    assert verdict(DEVICE, "the storage is 128 GB") == "pass"
    assert verdict(DEVICE, "Speed is 80 Mbps") == "pass"


def test_a_value_may_be_the_name_of_a_place():
    layout = rows("Layout", ("Toolbar position", "Bottom"), ("Theme", "Dark"))

    assert verdict(layout, "Toolbar position is set to bottom") == "pass"
    assert verdict(layout, "Toolbar position is set to top") != "pass"


def test_the_version_on_offer_is_not_the_current_one():
    offer = rows("Update available", ("Version", "2.5.0"))

    assert verdict(offer, "the current app version is 2.5.0") != "pass"
