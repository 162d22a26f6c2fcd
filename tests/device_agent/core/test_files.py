from pathlib import Path

import pytest

from device_agent._core.errors import UsageError
from device_agent._core.files import read_text, write_atomically


@pytest.mark.parametrize("start", ["", "“", "导航", "一键"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_is_read_whatever_it_starts_with(tmp_path, encoding, mark, start):
    path = tmp_path / "claims.txt"
    path.write_bytes(f"{mark}{start}Media is visible\r\n".encode(encoding))
    assert read_text(path) == f"{start}Media is visible\n"


def test_a_legacy_code_page_is_refused_with_its_line(tmp_path):
    path = tmp_path / "claims.txt"
    path.write_bytes("one\n21°C is shown\n".encode("cp1252"))
    with pytest.raises(UsageError, match=r"claims\.txt:2: not UTF-8"):
        read_text(path)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_outranks_what_the_text_looks_like(tmp_path, encoding):
    path = tmp_path / "claims.txt"
    path.write_bytes("\ufeff最最最 😀".encode(encoding))
    assert read_text(path) == "最最最 😀"


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    write_atomically(tmp_path / "junit.xml", b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]
