from pathlib import Path

import pytest

from device_agent._checking.sentences import editing
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.entry import Entry
from device_agent._core.errors import UsageError
from device_agent._core.settings import load_settings
from tests.support.records import configure
from tests.support.sentences import entry, write_claims

OUTSIDE = ("Außentemperatur beträgt {value}", "Outside is {value}")
GONE = ("{name} fehlt", '"{name}" is not visible')
TITLE = ("Der Titel lautet „{title}“", 'the title is "{title}"')


def meaning(sentence):
    return ClaimsFile.of(load_settings()).meanings_of([sentence]).get(sentence)


@pytest.mark.parametrize(
    ("wording", "sentence", "means"),
    [
        (OUTSIDE, "Außentemperatur beträgt -7,5 °C", "Outside is -7,5 °C"),
        (OUTSIDE, " außentemperatur  betra\u0308gt\u00a021.", "Outside is 21"),
        (OUTSIDE, "Außentemperatur beträgt „kalt oder warm“", 'Outside is "kalt oder warm"'),
        (OUTSIDE, "Außentemperatur beträgt 7 oder 8", None),
        (OUTSIDE, "Außentemperatur beträgt nicht 7", None),
        (OUTSIDE, "Außentemperatur beträgt 7 nicht", None),
        (GONE, "Amber Avenue fehlt", '"Amber Avenue" is not visible'),
        (GONE, "„Don't stop“ fehlt", '"Don\'t stop" is not visible'),
        (GONE, "Radio ist da und Media fehlt", None),
        (GONE, "Radio ODER Media fehlt", None),
        (GONE, "Radio Und Media fehlt", None),
        (GONE, "Kein Symbol fehlt", None),
        (GONE, "Nichts fehlt", None),
        (GONE, "错误可见并且警告 fehlt", None),
        (TITLE, 'Der Titel lautet "Klima und Luft"', 'the title is "Klima und Luft"'),
        (TITLE, 'Der Titel lautet «A" or "B»', None),
        (TITLE, "Der Titel lautet „A“ oder „B“", None),
        (TITLE, "Der Titel lautet nicht „A“", None),
    ],
)
def test_a_slot_takes_one_value_and_never_a_clause(wording, sentence, means):
    write_claims(entry(*wording))
    assert meaning(sentence) == means


def test_only_an_approved_entry_is_used():
    write_claims('[[claim]]\nsays = "Eins"\nmeans = "A is on"\n', entry("Zwei", "B is on", False))
    assert (meaning("Eins"), meaning("Zwei")) == (None, None)


def test_an_entry_without_slots_wins_and_two_with_them_must_agree():
    exception = entry("Ton fehlt", "Volume is 0")
    write_claims(entry(*GONE), exception, entry("Bild {state}", "Video is {state}"))
    assert meaning("Ton fehlt") == "Volume is 0"
    with pytest.raises(UsageError, match=r"claims.toml:2 and .*claims.toml:12 give 'Bild fehlt'"):
        meaning("Bild fehlt")


def test_the_file_may_stand_beside_the_configuration(monkeypatch):
    configure("")
    write_claims(entry("Eins", "A is on"))
    Path("deep").mkdir()
    monkeypatch.chdir("deep")
    assert meaning("Eins") == "A is on"


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('[[claim]]\nsays = "Zwei"\n', ":6: means: field required"),
        ('[[claim]]\nsays = "Zwei"\nmean = "B"\n', ":8: mean: unknown key; did you mean 'means'"),
        (entry("Zwei", "B is on").replace("true", '"no"'), ":9: approved: input should be"),
        (entry("Zwei {a}", "B is on"), ":8: means: the slot {a} must be in both"),
        (entry("{a}", "B is {a}"), ":7: says: it needs words of its own"),
        (entry("Von {a} {b}", "{a} is {b}"), ":7: says: it needs words of its own"),
        (entry("Zwei", '"" is visible'), ":8: means: a pair of quotation marks"),
        (entry("eins.", "B is on"), ":7: says the same as"),
        ("[claims]\n", ":6: claims: begin each entry with"),
        ("[[claim]]\nsays = „Zwei“\n", ":7: not valid TOML: „ is a curly quote"),
    ],
)
def test_a_mistake_is_named_with_its_line(second, message):
    write_claims(entry("Eins", "A is on"), second)
    with pytest.raises(UsageError) as refusal:
        meaning("Eins")
    assert f"claims.toml{message}" in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_editing_keeps_remarks_and_line_ends(encoding):
    path = Path("claims.toml")
    written = f"# Lastenheft 4.2\n{entry('Tür zu', 'Door is off', False).rstrip()}"
    path.write_bytes(written.replace("\n", "\r\n").encode(encoding))
    added = Entry(says='Es\'s "zu"\\', means='"A" is visible')
    editing.add(path, added)
    editing.add(path, Entry(says="Drei", means="C is on"))
    editing.approve(path, ["Tür zu", added.id])
    editing.discard(path, ["Drei"])
    assert [(e.says, e.approved) for e in ClaimsFile.read(path).entries] == [
        ("Tür zu", True),
        (added.says, True),
    ]
    assert path.read_bytes().startswith(b"# Lastenheft 4.2\r\n[[claim]]\r\n")
    assert b"true\r\n\r\n[[claim]]" in path.read_bytes()


def test_a_proposal_that_was_edited_is_not_approved_by_its_old_name():
    path = write_claims(entry("Eins", "A is on", False))
    [seen] = ClaimsFile.read(path).proposals
    write_claims(entry("Eins", "A is off", False))
    with pytest.raises(UsageError, match="may have been edited"):
        editing.approve(path, [seen.id])
