import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent_sidecar.claims import parser
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Not, Unparsed
from device_agent_sidecar.claims.parser import parse, parse_wanted
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.claims.vocabulary import Gauge, Lamp, Overlay, Role, Side
from device_agent_sidecar.local.screen.icon_names import ICONS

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
    'the value of "Range" [range] >= 200 km': [
        "Range is at least 200 km",
        "Range is 200 km or more",
    ],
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
        "the company logo is visible",
        "the user is happy",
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


@pytest.mark.parametrize(
    ("word_class", "kinds"), [("LAMP", Lamp), ("GAUGE", Gauge), ("SIDE", Side)]
)
def test_every_lamp_gauge_and_side_has_words_in_both_languages(word_class, kinds):
    assert lexicon().meanings(word_class) == set(kinds)
    for kind in kinds:
        assert {word.isascii() for word in lexicon().phrases(word_class, kind)} == {True, False}


def test_every_noun_means_a_role():
    assert lexicon().meanings("NOUN") | lexicon().meanings("PART") <= set(Role)


def test_a_grammar_with_an_unknown_word_class_is_refused(monkeypatch):
    monkeypatch.setattr(parser, "terminal_names", lambda: {"QUOTE", "VISIBLE", "VISBLE"})
    with pytest.raises(ValueError, match="uses VISBLE,"):
        parser._check_terminals.__wrapped__()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("the red battery icon is visible", "red battery"),
        ("red battery is visible", "red_battery"),
        ("the seat belt lamp is on", "seat belt"),
        ("the first aid icon is shown", "first aid"),
        ("the door is open icon is visible", "door is open"),
        ('the "search" icon is visible', "search"),
        ("显示红色电池图标", "红色电池"),
    ],
)
def test_the_name_of_a_reference_wins_over_every_built_in_word(text, name):
    target = parse(text, Names(references=(name,))).target
    assert (target.form, target.name, target.colour, target.rank) == (Form.PICTURE, name, "", "")


def test_a_one_word_reference_does_not_take_a_label_for_a_picture():
    assert parse("Home is visible", Names(references=("home",))).target.form is Form.TEXT


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("the driver's temperature", """"driver's temperature" [driver temperature]"""),
        ("the temperature on the left", '"temperature on the left" [left temperature]'),
        ("左侧温度", '"左侧温度" [left temperature]'),
        ("the cabin temperature", '"cabin temperature" ["cabin" temperature]'),
        ("Volume", '"Volume" [volume]'),
        ('"Volume"', '"Volume"'),
        ('the value of "Trip A"', '"Trip A"'),
        ("the gear indicator", '"gear indicator" [gear]'),
        ("the clock in the status bar", '"clock" in the status bar [time]'),
        ("the search field", '"search" field'),
        ("the Name field", '"Name" field'),
        ("the list", "list"),
        ("列表", "list"),
        ("the Favourites list", '"Favourites" list'),
        ("the first song", "item (song) (number 1)"),
        ("the dialog title", "title in the dialog"),
    ],
)
def test_a_noun_phrase_says_what_to_read(text, reading):
    assert str(parse_wanted(text)) == f"the value of {reading}"


@pytest.mark.parametrize("text", ["Volume is 3", "the dialog", "a map", "two tabs", "it", ""])
def test_what_names_no_value_is_not_read(text):
    assert isinstance(parse_wanted(text), Unparsed)
