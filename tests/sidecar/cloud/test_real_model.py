"""Opt-in: a real vision model behind a server that we did not write. See docs/models.md."""

import json
import os

import pytest

from tests.support.screens import Canvas

URL = os.environ.get("DEVICE_AGENT_TEST_MODEL_URL")
NAME = os.environ.get("DEVICE_AGENT_TEST_MODEL", "HuggingFaceTB/SmolVLM-256M-Instruct")
_TIMEOUT_S = 900


@pytest.mark.skipif(not URL, reason="set DEVICE_AGENT_TEST_MODEL_URL to a local server's /v1")
def test_a_real_model_gives_a_well_formed_result(cli, tmp_path):
    canvas = Canvas(512, 256)
    canvas.text("Navigation", 60, 90, size=64)
    canvas.image.save(tmp_path / "screen.png")
    (tmp_path / "device_agent.toml").write_text(
        f'[cloud.models."openai:{NAME}"]\nbase_url = "{URL}"\nmax_output_tokens = 150\n'
    )
    arguments = ("--image=screen.png", f"--model=openai:{NAME}", f"--timeout={_TIMEOUT_S}")
    run = cli("assert", "the screen feels gloomy", *arguments, "--json", timeout=_TIMEOUT_S + 60)
    print(run.stdout, run.stderr)
    result = json.loads(run.stdout)
    assert (result["verdict"], run.returncode) in (("pass", 0), ("fail", 1), ("inconclusive", 3))
    assert result["cloud_calls"] >= 1
