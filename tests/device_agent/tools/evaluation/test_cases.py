import json
import shutil

import pytest

from device_agent._core.errors import UsageError
from device_agent._tools.evaluation.cases import read_cases
from device_agent._tools.evaluation.selection import Part, select

CASE = {"image": "screen.png", "claim": "显示 'Café'", "expected": "fail", "tags": ["car", "zh"]}
LINE = json.dumps(CASE, ensure_ascii=False)


@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\r\n\r\n{LINE}".encode("utf-8-sig"),
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        f"# a remark\n{LINE}\n\ufeff{LINE}\n".encode(),
        json.dumps([CASE, CASE], indent=2).encode(),
        json.dumps({**CASE, "expected": False, "tags": "car, zh", "hierarchy": ""}).encode() * 2,
        json.dumps({**CASE, "expected": " FAIL", "image": ".\\screen.png"}).encode() * 2,
    ],
)
def test_a_file_is_read_as_editors_and_exports_leave_it(write_cases, data):
    path = write_cases(CASE)
    path.write_bytes(data)
    read = [(case.claim, case.expected, case.tags, case.image) for case in read_cases(path)]
    assert read == [(CASE["claim"], "fail", ("car", "zh"), path.parent / "screen.png")] * 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (LINE[:-1], "not valid JSON"),
        ('"a claim"', "a case is an object"),
        ('{"image": "screen.png"}', '"claim": is missing'),
        ('{"image": "screen.png", "claim": " "}', "a claim is empty"),
        ('{"image": "gone.png", "claim": "x"}', "gone.png: no such file"),
        ('{"image": "C:\\shots", "claim": "x"}', "write / or"),
        (LINE.replace("fail", "maybe"), '"expected"'),
        (LINE.replace("{", '{"expected": "pass", '), "given twice"),
        (LINE.replace("{", '{"Expected": "pass", '), "given twice"),
    ],
)
def test_a_broken_case_is_named_by_its_line(write_cases, line, complaint):
    path = write_cases(CASE)
    path.write_text(f"{LINE}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(UsageError, match=f"cases.jsonl:3: .*{complaint}"):
        read_cases(path)


def test_a_file_without_cases_is_refused(write_cases):
    with pytest.raises(UsageError, match="no cases"):
        read_cases(write_cases())


def test_a_misspelt_key_gets_a_warning_and_a_note_gets_none(write_cases, caplog):
    read_cases(write_cases({"claim": "x", "expcted": "pass", "note": "mine"}))
    [warning] = caplog.messages
    assert "did you mean 'expected'" in warning


def test_a_missing_hierarchy_matters_only_when_hierarchies_are_used(write_cases):
    path = write_cases({"claim": "x", "hierarchy": "gone.xml"})
    assert read_cases(path, hierarchies=False)[0].hierarchy is None
    with pytest.raises(UsageError, match=r"gone\.xml"):
        read_cases(path)


def test_a_third_of_the_pictures_is_held_out_wherever_they_lie(write_cases, tmp_path):
    path = write_cases(*({"image": f"{n // 2}.png", "claim": f"claim {n}"} for n in range(120)))
    tuning, held_out = ({c.image.name for c in select(read_cases(path), [], p)} for p in Part)
    assert (len(tuning | held_out), tuning & held_out) == (60, set())
    assert 15 <= len(held_out) <= 25
    moved = shutil.copytree(tmp_path, tmp_path / "moved") / path.name
    assert {case.image.name for case in select(read_cases(moved), [], Part.HELD_OUT)} == held_out


def test_tags_narrow_the_choice_and_an_unknown_one_lists_the_known(write_cases):
    cases = read_cases(write_cases(CASE, {**CASE, "tags": ["car"]}))
    assert select(cases, ["car", "zh"], None) == cases[:1]
    with pytest.raises(UsageError, match="tags are: car, zh"):
        select(cases, ["phone"], None)
