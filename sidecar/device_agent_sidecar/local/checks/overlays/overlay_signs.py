"""Knows some dialogs by what they offer, since they often have no title that says so."""

import re

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.local.checks.overlays.paraphrases import BAD_NEWS
from device_agent_sidecar.local.screen.passages import Passage
from device_agent_sidecar.local.screen.terms import Role

# A code of digits alone may be the number of an order.
_COLOUR_CODE = re.compile("# ?(?=.*[A-Fa-f])[0-9A-Fa-f]{6,8}")
_REMARK = re.compile(r" ?[(（].*")


def signs_of(topic: str, own: list[Passage], *, to_choose: bool) -> list[str]:
    """List the texts that show an overlay to be on a topic, or none if they are too few."""
    if (sort := lexicon().meaning("TOPIC_TOLD", topic)) is None:
        return []
    texts = [one.text for one in own]
    if not own or own[0].gist.moods & (BAD_NEWS | {"question"}):
        return []
    phrases = lexicon().phrases("TOLD_BY", sort)
    if sort in ("consent", "licence"):
        told = [it for it in phrases if any(it in text.casefold() for text in texts)]
        if sort == "licence":
            return told if len(told) > 1 else []
        agrees = [text for text in texts if lexicon().meaning("LEADS_ON", text) == "agree"]
        spoken = not gist_of(" . ".join(texts)).lacks(gist_of(topic).without("ANY_CONSENT"))
        return [*agrees, *told] if agrees and told and spoken else []
    labels = [it for it in texts if lexicon().meaning("TOLD_BY", _REMARK.sub("", it)) == sort]
    codes = [text for text in texts if sort == "colour" and _COLOUR_CODE.fullmatch(text)]
    # A message may list languages, or give a code.
    heads = (one for one in own if one.first.role in (Role.TITLE, Role.BODY))
    if any(one.text not in labels + codes and one.gist.lacks(gist_of(topic)) for one in heads):
        return []
    lacks_figures = sort == "time" and not any(map(str.isdigit, texts))
    return codes or labels if to_choose and (codes or len(labels) > 1) and not lacks_figures else []
