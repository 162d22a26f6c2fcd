"""`device_agent do`, with a stand-in that plays the model's choices."""

import json

import pytest

from tests.support.driving import delivered
from tests.support.providers import ProviderServer, Text, chooses
from tests.support.services import ServedSidecar

UNTIL = '"Heated seats" is visible'


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    with (
        ProviderServer() as provider,
        ServedSidecar(home, "--model=openai:a", env=provider.environment) as served,
    ):
        yield provider, served.address


@pytest.fixture
def do(car, cli, stand_in, request):
    provider, address = stand_in

    def run(*choices, until=UNTIL, flags=()):
        provider.play(*choices)
        goal = f"reach the goal of {request.node.name}"
        model = ("--model", "openai:a", "--sidecar", address)
        done = cli("do", goal, "--until", until, *model, "--json", *flags)
        return done.returncode, json.loads(done.stdout.splitlines()[-1])

    return run


def test_a_reached_goal_is_saved_as_a_flow_that_needs_no_model(car, cli, do):
    choices = chooses("tap", "Settings"), chooses("tap", "Bluetooth")
    until = '"Software update" is visible and the Bluetooth switch is on'
    code, ending = do(*choices, until=until, flags=["--save", "saved.yaml"])
    assert (code, ending["stopped"], ending["steps"]) == (0, "reached", 2)
    car.state.go_home()
    car.state.switches["Bluetooth"] = False
    replay = cli("run", "saved.yaml", "--local-only")
    assert (replay.returncode, car.state.switches["Bluetooth"]) == (0, True)


def test_a_goal_that_holds_already_costs_no_call(car, do):
    car.state.open("climate")
    code, ending = do(chooses("back"))
    assert (code, ending["cloud_calls"], car.inputs) == (0, 0, [])


def test_the_models_word_is_never_success(do):
    code, ending = do(chooses("give_up"))
    assert (code, ending["stopped"]) == (1, "gave_up")


def test_the_same_action_on_the_same_screen_stops_it(car, do):
    code, ending = do(chooses("back"))
    assert (code, ending["stopped"], len(car.inputs)) == (1, "repeated_action", 1)


def test_going_back_and_forth_stops_it(car, do):
    there, back = chooses("tap", "Media"), chooses("back")
    code, ending = do(there, back, there, back)
    assert (code, ending["stopped"]) == (1, "cycle")
    assert delivered(car) == [("tap", "Media"), ("key", "BACK")]


@pytest.mark.parametrize(
    ("flags", "stop"), [(["--max-steps", "1"], "step_cap"), (["--max-calls", "1"], "model_budget")]
)
def test_a_cap_stops_it(car, do, flags, stop):
    code, ending = do(chooses("tap", "Media"), chooses("scroll", "down"), flags=flags)
    assert (code != 0, ending["stopped"], len(car.inputs)) == (True, stop, 1)


def test_the_time_budget_stops_it(do):
    code, ending = do(chooses("wait"), chooses("back"), flags=["--budget", "1"])
    assert (code, ending["stopped"]) == (1, "time_budget")


def test_nothing_outside_the_closed_set_is_done(car, do):
    choice = {"observation": "", "action": "shell", "argument": "reboot", "boxes": []}
    code, ending = do(Text(json.dumps(choice)))
    assert (code, ending["stopped"], car.inputs) == (4, "trouble", [])
    assert "reboot" not in car.commands


def test_it_needs_a_model(cli):
    done = cli("do", "turn on Bluetooth", "--until", UNTIL)
    assert (done.returncode, "--model" in done.stderr) == (2, True)
