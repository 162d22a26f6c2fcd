"""Lists the other names under which a screen may have the control that a claim names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InArea, InState, Subject, Wording
from device_agent_sidecar.claims.targets import TOGGLES, element
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.claims.vocabulary import State
from device_agent_sidecar.local.checks.places.holders import names_any_list
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

IN_A_FIELD = InArea("input field")


def other_names_of(scene: Scene, claim: InState) -> Iterator[Subject]:
    """Yield the subjects that mean the same as a state's, for when its own words find nothing."""
    target = claim.target
    if target.form is not Form.TEXT or target.wording is Wording.QUOTED or target.rank:
        return
    if target.every:
        if target.noun in TOGGLES and names_any_list(target.name):
            yield replace(element(target.noun), places=target.places, every=True)
        return
    if IN_A_FIELD in target.places and claim.state in (State.EMPTY, State.FOCUSED):
        places = tuple(place for place in target.places if place != IN_A_FIELD)
        yield replace(target, noun=Noun.FIELD, places=places)
    chosen = claim.state in (State.SELECTED, State.HIGHLIGHTED)
    chosen = chosen or lexicon().has("A_MODE", target.name)
    names = [*_as_an_option(target.name) * chosen, *_as_a_setting(scene, target.name)]
    for name in [*names, *_as_a_consent(scene, target), *_with_an_amount(scene, target)]:
        yield replace(target, name=name, literal="", wording=Wording.DESCRIPTION)


def _as_an_option(name: str) -> list[str]:
    """The option that "Walk mode" names is labelled "Walk"."""
    short = lexicon().trimmed(name, before="SORT_OF_OPTION", after="SORT_OF_OPTION")
    return [short] * (short != name and not short.isdigit())


def _as_a_setting(scene: Scene, name: str) -> list[str]:
    """The switch of "Remote diagnostics" is labelled "Enable remote diagnostics"."""
    wanted = gist_of(name)
    # "Show Bluetooth" may be about its icon, but a longer name leaves no such doubt.
    verbs = ("SWITCHES_ON", "LETS_SHOW")[: len(wanted.words)]
    texts = (one.text for one in passages_of(scene))
    rests = ((it, lexicon().trimmed(it, before=verb, after="")) for it in texts for verb in verbs)
    return [text for text, rest in rests if rest != text and gist_of(rest).says_the_same(wanted)]


def _with_an_amount(scene: Scene, target: Subject) -> list[str]:
    """Return the one button that adds an amount to a name: "Free up 2 GB", "Resend (30 s)"."""
    pattern = re.compile(rf"{re.escape(target.name)} ?\(?[$€£¥]?\d[\d.,]* ?\w{{0,2}}\)?", re.I)
    found = [one for one in passages_of(scene) if pattern.fullmatch(one.text)]
    buttons = [one.text for one in found if one.first.role is Role.BUTTON]
    return buttons if len(found) == 1 and target.noun == Noun.BUTTON else []


def _as_a_consent(scene: Scene, target: Subject) -> list[str]:
    """Return the one label that agrees to some terms, if a claim names it by that sense."""
    if not lexicon().has("CONSENT", target.name) or target.noun == Noun.BUTTON:
        return []
    texts = [one for one in passages_of(scene) if "denial" not in one.gist.moods]
    found = [one.text for one in texts if lexicon().occurs("AGREES", one.text)]
    noun = "PRIVACY" if lexicon().occurs("PRIVACY", target.name) else "AGREED_TO"
    found = [text for text in found if lexicon().occurs(noun, text)]
    return found if len(found) == 1 else []
