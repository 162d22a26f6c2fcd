"""The gate: on pages that no network has seen, no false claim passes and enough true ones do."""

import os
import shutil
from collections import defaultdict
from statistics import mean

import pytest

from tests.support.judging import judge, word_for
from tests.support.page_claims import PageClaims
from tests.support.simulated_screens import as_screen
from training.pages.browser import PLAIN_ASSETS, draw_pages

# Training counts its pages from 0.
SHOTS = range(1_000_000, 1_000_020)
# The least share of the true claims of each kind that must pass.
FLOORS = {
    "toggle": 0.7,
    "selection": 0.5,
    "value": 0.5,
    "order": 0.8,
    "button": 0.6,
    "dialog": 0.6,
    "sheet": 0.5,
    "drawer": 0.5,
    "keyboard": 0.8,
    "plain page": 0.8,
    "chinese": 0.6,
}


@pytest.fixture(scope="module")
def answers():
    """By kind: the page's seed, the pair of claims, and the result of each."""
    if not shutil.which("chromium") and not os.environ.get("CI"):
        pytest.skip("chromium is not installed")
    found = defaultdict(list)
    for page in draw_pages(SHOTS, PLAIN_ASSETS, zoom=2):
        if page.truth["language"] in ("en", "zh"):
            screen = as_screen(page.pixels)
            for pair in PageClaims(page.truth).pairs():
                results = judge(screen, pair.true), judge(screen, pair.false)
                found[pair.kind].append((page.seed, pair, *results))
    return found


@pytest.mark.parametrize("kind", FLOORS)
def test_no_false_claim_passes(answers, kind):
    passed = [
        (seed, pair.false, false.reason)
        for seed, pair, _, false in answers[kind]
        if word_for(false) == "pass"
    ]
    assert answers[kind]
    assert passed == []


@pytest.mark.parametrize("kind", FLOORS)
def test_enough_true_claims_pass(answers, kind):
    assert mean(word_for(true) == "pass" for _, _, true, _ in answers[kind]) >= FLOORS[kind]
