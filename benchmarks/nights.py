"""Counts the calls to a model that one German suite makes on five simulated nights.

python -m benchmarks.nights

The model is a stand-in that knows the simulator's state and has its rewrites from the table below.
"""

import contextlib
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import fresh_sidecar, own_adb_server, print_table
from device_agent._checking.sentences import editing
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._driving.api.session import Session
from device_agent._driving.flows.loader import load_flow
from device_agent._driving.flows.runner import run_flow
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_log import RunLog
from device_agent._simulator.simulator import Simulator
from tests.support.providers import ProviderServer, rewrites, says

MODEL = "openai:stand-in"
# For each app, its sentences and what the stand-in says that they mean.
SUITE = {
    "com.android.settings": {
        "Die Einstellungen sind geöffnet": 'the title is "Einstellungen"',
        "Das WLAN ist eingeschaltet": 'the "WLAN" switch is on',
        "Bluetooth ist nicht eingeschaltet": 'the "Bluetooth" switch is off',
        "Der Standort wird freigegeben": 'the "Standort" switch is on',
        "Man kann „Softwareupdate“ wählen": '"Softwareupdate" is visible',
        "Man kann „Zurücksetzen“ wählen": '"Zurücksetzen" is visible',
        "Die Liste der Einstellungen wirkt übersichtlich": "",
    },
    "com.example.climate": {
        "Die Klimaseite ist geöffnet": 'the title is "Klima"',
        "Die Solltemperatur beträgt 21,5 °C": "the temperature is 21.5°C",
        "Die Kühlung läuft": 'the "Kühlung" switch is on',
        "Die Sitzheizung wird angeboten": '"Sitzheizung" is visible',
        "Kein Dialog verdeckt die Seite": "no dialog is showing",
        "Die Klimaseite wirkt fertig gestaltet": "",
    },
    "com.example.media": {
        "Die Medienseite ist geöffnet": 'the title is "Medien"',
        "Die Liste enthält „Amber Avenue“": '"Amber Avenue" is visible',
        "Die Liste enthält „Amber Echoes“": '"Amber Echoes" is visible',
        "Die Lautstärke steht auf 12": '"Volume" is 12',
    },
    "com.example.navigation": {
        "Die Navigation ist geöffnet": 'the title is "Navigation"',
        "Das Suchfeld lädt zur Eingabe ein": '"Ziel suchen" is visible',
        "Die Seite meldet „Keine Route“": '"Keine Route" is visible',
    },
}
MEANINGS = {says: means for sentences in SUITE.values() for says, means in sentences.items()}
# On the fourth night a label shows its resource key, which makes these two sentences false.
DEFECT = {"Heated seats": "seat_heat_lbl"}
BROKEN = {"Die Sitzheizung wird angeboten", "Die Klimaseite wirkt fertig gestaltet"}
# The stand-in says that it relied on the whole app, between the system's bars.
APP_AREA = [0, 0.08, 1, 0.88]
SETUPS = {
    "Identical pixels only": {"boxes": False, "learns": False},
    "Verdicts survive the clock": {"boxes": True, "learns": False},
    "That, and `learn` after night 1": {"boxes": True, "learns": True},
}


class Ticking(Watcher):
    """Moves the clock on by a minute before each step, so that no time is shown twice."""

    def __init__(self, device):
        self._device = device
        self._minutes = itertools.count(9 * 60 + 30)

    def step_began(self, *_):
        hours, minutes = divmod(next(self._minutes), 60)
        self._device.state.clock = f"{hours}:{minutes:02}"


def stand_in(device, *, boxes):
    def reply(request):
        sentence = next(one for one in MEANINGS if one in request.text)
        if "The sentence:" in request.text:
            return rewrites(MEANINGS[sentence])
        verdict = "fail" if device.state.renamed and sentence in BROKEN else "pass"
        return says(verdict, boxes=[APP_AREA] if boxes else [])

    return reply


def write_suite():
    steps = []
    for app, sentences in SUITE.items():
        steps += [{"launch": app}, *({"expect": s, "wait": 0, "soft": True} for s in sentences)]
    Path("suite.yaml").write_text(json.dumps({"steps": steps}), encoding="utf-8")


def one_night(settings, watcher):
    """Run the suite, and return the sentences that did not pass, with their verdicts."""
    with RunLog(settings) as log, Session(settings, log=log) as session:
        case = run_flow(load_flow(Path("suite.yaml")), session, log, watcher)
    return {step.result.claim: step.verdict for step in case.steps if step.verdict != "pass"}


def learn_and_approve():
    """Approve every proposal that passed the checks, as a person would have to."""
    program = Path(sys.executable).with_name("device_agent")
    subprocess.run(
        [program, "learn", "suite.yaml", "--model", MODEL], check=True, stdout=sys.stderr
    )
    file = ClaimsFile.read(Path("claims.toml"))
    editing.approve(file.path, [entry.id for entry in file.proposals])


def row(name, provider, *, boxes, learns):
    with Simulator() as device, fresh_sidecar() as settings, contextlib.chdir(settings.home):
        device.state.locale = "de-DE"
        provider.play(stand_in(device, boxes=boxes))
        settings = settings.with_(serial=device.serial, models=(MODEL,))
        write_suite()
        watcher, calls, wrong, caught = Ticking(device), [], 0, 0
        for night in range(1, 6):
            provider.requests.clear()
            device.state.renamed = DEFECT if night == 4 else {}
            red = one_night(settings, watcher)
            calls.append(len(provider.requests))
            caught += sum(red.pop(one, None) == "fail" for one in BROKEN if night == 4)
            wrong += len(red)
            if night == 1:
                provider.requests.clear()
                if learns:
                    learn_and_approve()
                learning = len(provider.requests)
    return name, calls[0], learning, *calls[1:], f"{caught} of {len(BROKEN)}", wrong


def main():
    nights = [f"Night {night}" for night in range(2, 6)]
    headings = ["", "Night 1", "`learn`", *nights, "Defect: sentences failed", "False alarms"]
    with own_adb_server(), ProviderServer() as provider:
        os.environ.update(provider.environment)
        print_table(headings, (row(name, provider, **setup) for name, setup in SETUPS.items()))


if __name__ == "__main__":
    main()
