from pathlib import Path

from device_agent_protos.pictures import encode_png

SENTENCES = """
[[claim]]
says = "Die Seite ist offen"
means = 'the title is "Settings"'
approved = true
"""


def proposed(studio, label):
    model = studio("model")
    index = [one.get("label") for one in model["elements"]].index(label)
    return [
        one["claim"] for one in studio("propose", model=model["number"], element=index)["claims"]
    ]


def test_only_true_claims_are_proposed(shot, open_on):
    claims = proposed(open_on(shot), "Bluetooth")
    assert [claim for claim in claims if "switch" in claim] == ['the "Bluetooth" switch is off']


def test_a_text_with_a_number_is_proposed_as_a_value(car, open_on):
    Path("cluster.png").write_bytes(encode_png(car.pixels(2)))
    assert proposed(open_on(Path("cluster.png")), "Range 412 km")[0] == '"Range" is 412 km'


def test_a_typed_claim_is_read_as_a_run_would_read_it(shot, open_on):
    Path("claims.toml").write_text(SENTENCES)
    studio = open_on(shot)
    studio("model")
    ours, vague = (studio("judge", claim=c) for c in ("Die Seite ist offen", "it all looks nice"))
    assert (ours["verdict"], "Settings" in ours["reading"]) == ("pass", True)
    assert (vague["verdict"], vague["local"]) == ("inconclusive", False)
