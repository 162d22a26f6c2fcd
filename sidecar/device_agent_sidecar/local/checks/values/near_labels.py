"""Finds the labels on a screen that a claim means, though it adds words to them."""

from collections.abc import Iterator
from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Readout, Subject, Wording
from device_agent_sidecar.local.checks.values.value_names import is_spelt_in, label_in, whole_name
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

_GENERAL = ("OF_A_VALUE", "PART_OF_A_ROW", "NOW_ADJECTIVE")


def other_labels(scene: Scene, wanted: Readout) -> Iterator[Subject]:
    """Yield what may stand for a label that is not on the screen, the likeliest first."""
    label = replace(wanted.label, wording=Wording.DESCRIPTION, literal="")
    for name in dict.fromkeys(map(str.casefold, _trimmed_names(wanted))):
        if name != label.name.casefold():
            yield replace(label, name=name)
    if label.rank or label.every or not (name := whole_name(wanted)):
        return
    if len(found := _shorter(scene, gist_of(name))) == 1:
        yield replace(label, name=found[0].text.strip(), places=())


def _trimmed_names(wanted: Readout) -> list[str]:
    """List "Volume" for "the volume level", and "Cabin" for its temperature."""
    name = lexicon().trimmed(wanted.label.name, before="NOW_ADJECTIVE", after="MEASURE_OF")
    name = lexicon().trimmed(name, before="", after="COUNT_OF")
    names = [name] if wanted.side or wanted.qualifier else [name, wanted.gauge or name]
    one_part = bool(wanted.side) != bool(wanted.qualifier)
    return names + [str(wanted.side or wanted.qualifier)] * one_part


def _shorter(scene: Scene, name: Gist) -> list[Gist]:
    """Return the labels that leave out only words such as "description", or the page's title."""
    titles = (one.text for one in passages_of(scene) if one.first.role is Role.TITLE)
    title, telling = gist_of(" . ".join(titles)), name.without(*_GENERAL)
    # The screen model may take a value for the second line of its label.
    lines = (scene.text.read(one.first.box).text for one in passages_of(scene))
    found = [
        label
        for label in set(map(label_in, (*lines, *(one.text for one in passages_of(scene)))))
        if label.words and label.moods == name.moods and is_spelt_in(label, name)
        if all(map(title.has, label.lacks(telling))) and title.lacks(label)
    ]
    return [one for one in found if len(one.words) == max(len(it.words) for it in found)]
