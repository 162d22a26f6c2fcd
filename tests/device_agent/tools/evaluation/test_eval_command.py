import json

import pytest
from typer.testing import CliRunner

from device_agent._cli.eval_command import app
from device_agent._core.errors import UsageError
from tests.support.providers import Text, says
from tests.support.services import CENTRAL_TOKEN

BOTH = ("--model", "openai:a", "--model", "openai:b")
CASES = (
    {"id": "right", "claim": "'Navigation' is shown", "expected": "pass", "tags": ["text"]},
    {"id": "mislabelled", "claim": "'Navigation' is shown", "expected": "fail", "tags": ["text"]},
    {"id": "vague", "claim": "the mood is festive", "expected": "fail", "tags": ["semantic"]},
)


@pytest.fixture(autouse=True)
def provider(central, monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_SIDECAR", central[1])
    monkeypatch.setenv("DEVICE_AGENT_SIDECAR_TOKEN", CENTRAL_TOKEN)
    central[0].requests.clear()
    return central[0]


def evaluate(*arguments):
    run = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert run.exit_code == 0
    return run.stdout


def as_json(*arguments):
    *cases, last = map(json.loads, evaluate(*arguments, "--json").splitlines())
    return cases, last["summary"]


def test_json_has_a_line_for_each_case_and_then_the_summary(cli, write_cases, provider, home):
    run = cli("eval", write_cases(*CASES), "--local-only", *BOTH, "--json")
    *cases, last = map(json.loads, run.stdout.splitlines())
    verdicts = {case["id"]: case["verdict"] for case in cases}
    assert verdicts == {"right": "pass", "mislabelled": "pass", "vague": "inconclusive"}
    by_tag = last["summary"]["by_tag"]
    assert (by_tag["text"]["false_passes"], by_tag["semantic"]["share_decided"]) == (1, 0)
    assert (run.returncode, provider.requests, list(home.iterdir())) == (0, [], [])
    assert "3/3" in run.stderr


def test_a_person_is_shown_the_false_passes_first(write_cases):
    report = evaluate(write_cases(*CASES))
    assert report.startswith("FALSE PASS  mislabelled")
    assert "Decided 2 of 3 (66.7%). False passes: 1." in report


def test_the_held_out_part_gives_totals_and_names_no_case(write_cases):
    path = write_cases(*({**CASES[1], "image": f"{n}.png"} for n in range(6)))
    tuning, _ = as_json(path, "--part", "tuning")
    cases, summary = as_json(path, "--part", "held-out")
    assert (cases, summary["false_passes"]) == ([], 6 - len(tuning))
    assert "mislabelled" not in evaluate(path, "--part", "held-out")


def test_a_damaged_picture_costs_only_its_own_case(write_cases, tmp_path):
    path = write_cases({**CASES[0], "image": "cut.png"}, CASES[0])
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:200])
    cases, summary = as_json(path)
    assert ([case["verdict"] for case in cases], summary["errors"]) == (["error", "pass"], 1)


def test_models_are_compared_each_by_itself_and_without_the_cache(write_cases, provider, tmp_path):
    fickle = iter([says("pass"), Text("PASS"), says("fail"), says("fail")])
    provider.play(lambda request: next(fickle) if request.model == "a" else says("fail"))
    _, summary = as_json(write_cases(CASES[1]), *BOTH, "--repeat=3", "--skip-precheck", "--out=o")
    figures = ("accuracy", "false_passes", "stability", "format_violations", "cloud_calls", "cost")
    a, b = ([model[name] for name in figures] for model in summary["models"])
    assert a == pytest.approx([2 / 3, 1, 0, 1, 4, 0.004])
    assert b == pytest.approx([1, 0, 1, 0, 3, 0.03])
    assert "openai:b" in (tmp_path / "o" / "accuracy_cost.svg").read_text(encoding="utf-8")


def test_a_comparison_draws_accuracy_against_cost_in_the_terminal(write_cases, provider):
    provider.play(lambda request: says("pass" if request.model == "a" else "fail"))
    report = evaluate(write_cases(CASES[2]), *BOTH)
    assert f" 100% |{' ' * 50}B\n" in report
    assert f"   0% |{' ' * 5}A\n" in report


def test_one_call_cap_covers_the_whole_evaluation(write_cases, provider):
    provider.play(says("fail"))
    cases, _ = as_json(write_cases(CASES[2]), *BOTH, "--together", "--repeat=3", "--max-calls=2")
    assert [case["cause"] for case in cases] == [None, None, "budget_spent"]


@pytest.mark.parametrize("option", ["--repeat=0", "--skip-precheck"])
def test_senseless_options_are_refused(write_cases, option):
    with pytest.raises(UsageError, match=option.partition("=")[0]):
        evaluate(write_cases(*CASES), option)
