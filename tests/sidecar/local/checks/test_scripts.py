"""Text in the scripts that Tesseract reads: true claims pass, and their near misses never do."""

import os

import pytest

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading import tesseract
from device_agent_sidecar.local.reading.scripts import script_of
from tests.support.judging import judge, lines, verdict, word_for
from tests.support.screens import Canvas
from tests.support.typesetting import CHINESE, ROBOTO, font

THAI = "NotoSansThai-Regular"
# The font, a label, its near misses, and a text that is not like it.
SAMPLES = {
    "Cyrillic": (ROBOTO, "Подключено", "Подключена|Подключєно|Подключеное|Не подключено", "Музыка"),
    "Korean": (CHINESE, "연결됨", "연걸됨|미연결됨|연결 안 됨|연결됨 아님", "블루투스"),
    "Greek": (ROBOTO, "Συνδέθηκε", "Συνδεθηκε|Συνδέθηκα|Αποσυνδέθηκε|Δεν συνδέθηκε", "Χάρτης"),
    "Vietnamese": (ROBOTO, "Kết nối", "Kết nôi|Kềt nối|Kết nốii|Không kết nối", "Âm lượng"),
    "Arabic": ("NotoSansArabic-Regular", "متصل", "منصل|متضل|متصلة|غير متصل", "الإعدادات"),
    "Thai": (THAI, "ค้นหา", "คนหา|ค่นหา|การค้นหา|ไม่ค้นหา", "โทรศัพท์"),
    "Hebrew": ("NotoSansHebrew-Regular", "מחובר", "מהובר|מחובד|מחוברים|לא מחובר", "עוצמת קול"),
}


@pytest.fixture
def packs():
    if any(tesseract.missing_by_script().values()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Tesseract's packs are missing")


def page(face, *texts, row_px=80):
    canvas = Canvas(640, 400)
    for row, text in enumerate(texts):
        canvas.draw.text((60, 40 + row_px * row), text, "white", font(face, 28))
    return canvas


@pytest.mark.parametrize("script", SAMPLES)
def test_a_label_is_found_and_an_unlike_text_is_absent(packs, script):
    face, label, _, other = SAMPLES[script]
    screen = page(face, label, label, label)
    assert verdict(screen, f'"{label}" is visible') == "pass"
    assert verdict(screen, f'"{label}" is not visible') == "fail"
    assert verdict(screen, f'"{other}" is not visible') == "pass"


@pytest.mark.parametrize("script", SAMPLES)
def test_near_misses_prove_neither_presence_nor_absence(packs, script):
    face, label, misses, _ = SAMPLES[script]
    assert verdict(page(face, *misses.split("|")), f'"{label}" is visible') == "inconclusive"


@pytest.mark.parametrize(
    ("face", "drawn", "wanted"),
    [
        (ROBOTO, "Tằt", "Tắt"),
        (ROBOTO, "Яркостъ экрана", "Яркость экрана"),
        (ROBOTO, "Улица -22", "Улица 22"),
        (SAMPLES["Arabic"][0], "الخربطة", "الخريطة"),
        (THAI, "ระดับเสิยง", "ระดับเสียง"),
        (THAI, "โทรศัพท์", "โทรศัพท"),
    ],
)
def test_what_tesseract_mends_or_drops_does_not_pass(packs, face, drawn, wanted):
    assert verdict(page(face, drawn), f'"{wanted}" is visible') == "inconclusive"


def test_a_negating_word_on_the_row_above_gives_doubt(packs):
    screen = page(ROBOTO, "Устройство не", "подключено", row_px=34)
    assert verdict(screen, '"подключено" is visible') == "inconclusive"
    assert verdict(screen, '"Устройство не подключено" is visible') == "pass"


def test_the_hierarchy_settles_a_thai_vowel(packs):
    screen = page(THAI, "ระดับเสียง")
    screen.node(Box(50, 30, 250, 90), text="ระดับเสียง")
    assert verdict(screen, '"ระดับเสียง" is visible') == "pass"


def test_an_accent_that_the_first_recogniser_lacks_gives_doubt():
    assert verdict(page(ROBOTO, "Mạng"), '"Mang" is visible') == "inconclusive"


@pytest.mark.parametrize(
    ("installed", "named"),
    [((), "needs Tesseract (apt-get"), (("eng", "rus"), "needs Tesseract's language pack ukr")],
)
def test_the_reason_names_what_is_missing(monkeypatch, installed, named):
    monkeypatch.setattr(tesseract, "installed_packs", lambda: frozenset(installed))
    result = judge(lines("Radio", "Phone"), '"Музыка" is not visible')
    assert word_for(result) == "inconclusive"
    assert named in result.reason


def test_a_run_that_fails_proves_no_absence(packs, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert verdict(page(ROBOTO, "Меню", "Нет"), '"Нет" is not visible') == "inconclusive"


@pytest.mark.parametrize("text", ["5 Ω", "12 μg", "Réglages", "设置"])
def test_symbols_and_common_accents_stay_with_the_first_recogniser(text):
    assert script_of(text) is None
