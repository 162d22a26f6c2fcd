"""Says which text has to be on the screen if a claim about a value in words is true."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.dates import dates_in
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Subject, Wording
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Gauge
from device_agent_sidecar.local.screen.passages import all_that_is_said, can_spell
from device_agent_sidecar.local.screen.scene import Scene

# A path, an address or a time zone is written in one way only.
_A_CODE = re.compile(r"^\S*[A-Za-z]{2}[/@.][A-Za-z]{2}\S*$")


def must_be_spelt(scene: Scene, claim: HasValue, *, has_another: bool) -> Subject | None:
    """The text that has to be on the screen if the claim is true. "English" need not be."""
    value = claim.value
    is_a_name = lexicon().ending("NAMING", claim.label.literal or claim.label.name) is not None
    if value.wording is Wording.QUOTED or (is_a_name and value.wording is Wording.NAME):
        return value
    # Chinese has no capitals to mark a name, which is no word of the glossary.
    unknown = has_han(value.name) and not any(word.known for word in gist_of(value.name).words)
    if is_a_name and unknown and can_spell(all_that_is_said(scene), gist_of(value.name).words):
        return replace(value, wording=Wording.NAME)
    if _A_CODE.search(value.name):
        return replace(value, wording=Wording.QUOTED)
    # The label has a value in words of the same script, and so would have this one.
    if has_another and value.wording is Wording.NAME and not synonyms_of(value.name):
        return value
    if re.fullmatch(r"\d+ ?[-–/] ?\d+", value.name) and claim.gauge != Gauge.DATE:
        return replace(value, wording=Wording.QUOTED)
    if any(dates_in(value.name)):
        return None
    # A date or a code may be written in another order, but has the same digits.
    digits = re.search(r"[0-9A-Za-z]*[0-9][0-9A-Za-z.]*", value.name)
    if digits and (value.wording is Wording.NAME or claim.gauge == Gauge.DATE):
        return Subject(name=digits[0])
    return None
