import pytest

from device_agent._tools.learning.faithfulness import losses
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.cloud.rewriting import FORMS
from device_agent_sidecar.local.checks.advice import advise


def lost(says, means):
    return "; ".join(losses(says, means, advise(means, Names())))


@pytest.mark.parametrize(
    ("says", "means"),
    [
        ("Bluetooth ist nicht eingeschaltet", "Bluetooth is off"),
        ("Es sind 21,5 °C eingestellt", "the temperature is 21.5°C"),
        ("„Nicht verbunden und leer“ erscheint", '"Nicht verbunden und leer" is visible'),
        ("Die Lautstärke liegt zwischen 10 und 20", "Volume is between 10 and 20"),
        ("Die Meldung „Fehler“ ist verschwunden", '"Fehler" is not visible'),
    ],
)
def test_a_faithful_rewrite_loses_nothing(says, means):
    assert lost(says, means) == ""


@pytest.mark.parametrize(
    ("says", "means", "loss"),
    [
        ("Kein „Fehler“ erscheint", '"Fehler" is visible', "it drops a negation"),
        ("Draußen sind es -7 °C", "Outside is 7°C", "it drops the number -7"),
        ("Reichweite 1,250 km", "Range is 1.250 km", "it drops the number 1,250"),
        ("„Zurück“ erscheint", '"Back" is visible', 'it drops the text "Zurück"'),
        ("WLAN und Bluetooth sind an", "Bluetooth is on", "it drops a clause"),
        ("Das Radio läuft", '"Radio" is visible or "10:30" is visible', 'it adds an "or"'),
    ],
)
def test_a_loss_is_named(says, means, loss):
    assert lost(says, means) == loss


@pytest.mark.parametrize("form", FORMS)
def test_each_form_that_a_model_is_taught_parses(form):
    assert advise(form, Names()).local
