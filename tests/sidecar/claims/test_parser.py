import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Not, Unparsed
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.local.screen.widgets.icon_names import ICONS

SEEDED = settings(derandomize=True, deadline=None, database=None)
MEANINGS = {
    '"OK" is visible': [
        "'OK' is shown",
        'Verify that the text "OK" is displayed on the screen.',
        "I should see “OK”",
        'Verify the presence of the "OK" button',
        "页面上可以看到「OK」",
        "检查页面是否显示“OK”",
    ],
    'not ("OK" is visible)': [
        '"OK" is gone',
        'There should be no "OK" message',
        "界面中没有“OK”字样",
    ],
    'the switch "Wi-Fi" is on': [
        "the Wi-Fi switch is on",
        'The toggle next to "Wi-Fi" is turned on',
        "“Wi-Fi”开关是打开的",
    ],
    'not (the switch "Wi-Fi" is on)': ["The Wi-Fi switch should not be on", "Wi-Fi 开关已关闭"],
    'the tab "Home" is selected': ["The active tab is Home", '"Home" tab is selected'],
    'not (the button "Save" is available)': [
        'The "Save" button is greyed out',
        "“Save”按钮不可点击",
    ],
    'the value of "Range" >= 200 km': ["Range is at least 200 km", "Range is 200 km or more"],
    "not (a keyboard is showing)": ["Keyboard is hidden", "软键盘未显示"],
    "back icon in the top left is visible": [
        "There is a back arrow in the top-left corner",
        "back arrow top left",
    ],
    'the control "A" is selected and not (the control "B" is selected)': [
        '"A" is selected and "B" is not',
        """'A' is selected but 'B' isn't""",
    ],
    'the control "Save" is available': ['I can tap "Save"', '"Save" is tappable'],
    '"Sync" in the dialog is visible': ['The dialog body contains "Sync"', "对话框里提到了“Sync”"],
    'the title is a text with "Car"': ['the title contains "Car"'],
    'the value of "Mode" = "Eco"': ['"Mode" has "Eco" selected', "“Mode”一栏显示“Eco”"],
    '"A" left of "B" is visible': ['"A" is to the left of "B"', "“A”在“B”的左边"],
    '"A" in the title bar is visible': ['"A" is visible in the title bar'],
    'the count of "Connect" = 2': ['"Connect" appears twice', "有两个“Connect”按钮"],
    '"A" is visible or "B" is visible': ['The page offers "A" or "B"'],
    'not ("A" is visible) and not ("B" is visible)': ['Neither "A" nor "B" is visible'],
}


@pytest.mark.parametrize(
    ("text", "meaning"), [(text, meaning) for meaning, texts in MEANINGS.items() for text in texts]
)
def test_wordings_of_one_claim_share_a_meaning(text, meaning):
    assert str(parse(text)) == meaning


@pytest.mark.parametrize(
    "text",
    [
        '"OK" ist nicht sichtbar',
        '"OK" fehlt',
        '"OK" is hardly visible',
        '"OK" is visible unless the car moves',
        '"OK" was visible',
        '"A" is visible and "B" is visible or "C" is visible',
        '"A" and "B" are not both on',
        "No Signal is shown",
        '"A" is not on and "B" is not',
        '"OK is visible',
        "the map is visible",
        "the user is logged in",
    ],
)
def test_what_is_not_understood_whole_is_not_parsed(text):
    assert isinstance(parse(text), Unparsed)


FORMS = [
    '"{}" is {}visible',
    'the "{}" switch is {}on',
    '"{}" is {}selected',
    '"{}" is {}above 20',
    '"{}" is {}below "Menu"',
]


@SEEDED
@given(st.sampled_from(FORMS), st.text(st.characters(categories=["L", "N"]), min_size=1))
def test_not_turns_a_claim_into_its_negation_whatever_the_label(form, label):
    assert parse(form.format(label, "not ")) == Not(parse(form.format(label, "")))


WORDS = [
    phrase
    for kind in ("NOT", "VISIBLE", "SHOWS", "DET", "IN", "NO", "ALL", "DE", "COMMA", "READS")
    for phrase in lexicon().phrases(kind, "")[:8]
] + ['"A"', "Volume", "is", "and", "or", "on", "22.5", "°C", "dialog", "switch", "icon", "above"]
WORDS += ['""', '"', "("]


@settings(SEEDED, max_examples=400)
@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join) | st.text(max_size=60))
def test_any_text_is_parsed_or_refused_with_a_reason(text):
    assert str(parse(text))


@pytest.mark.parametrize("text", ['the title is ""', 'the " " button is on', "没有“”"])
def test_an_empty_quotation_is_refused_by_name(text):
    assert "no text between" in parse(text).why


def test_every_word_for_an_icon_or_an_overlay_has_a_check_behind_it():
    assert all(lexicon().phrases("ICON", name) for name in ICONS)
    assert all(lexicon().phrases("OVERLAY", kind.value) for kind in Overlay)
