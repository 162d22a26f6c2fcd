import json

import pytest

from tests.support.screens import Canvas


@pytest.fixture
def write_cases(tmp_path):
    """Writes a case file, and a picture that reads "Navigation" for each image that it names."""

    def write(*cases):
        canvas = Canvas(320, 120)
        canvas.text("Navigation", 30, 40, size=32)
        cases = [{"image": "screen.png", **case} for case in cases]
        for case in cases:
            canvas.image.save(tmp_path / case["image"])
        path = tmp_path / "cases.jsonl"
        path.write_text("".join(f"{json.dumps(case)}\n" for case in cases))
        return path

    return write
