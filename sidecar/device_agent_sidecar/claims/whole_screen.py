"""Makes the statements about the screen as a whole: its overlays, its blankness, its baseline."""

from dataclasses import replace

from device_agent_protos.pictures import BASELINES
from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.counts import (
    COUNTING,
    MORE_THAN_THERE,
)
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Statement, Wording
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.states import (
    STATE_WORDS,
)
from device_agent_sidecar.claims.targets import overlay_of
from device_agent_sidecar.claims.terminals import NotUnderstoodError, named
from device_agent_sidecar.claims.vocabulary import Overlay

MATCHING = ("MATCHES", "MATCHING")


def of_overlay(saying: Saying) -> Meaning:
    """Make the statement that an overlay is showing, or that a toast has a text."""
    says, sentence = saying.says, saying.sentence
    state = says.first(*STATE_WORDS)
    opened = state and lexicon().meaning("OPEN", sentence.words(state))
    more = says.first(*MORE_THAN_THERE, *COUNTING, *MATCHING, "TITLE")
    picked = [
        part
        for part in saying.thing.every("COUNT", "RANK", "COLOUR")
        if not sentence.is_a("ARTICLE_ONE", part)
    ]
    if more or (state and not opened) or picked:
        raise NotUnderstoodError("the pre-check tells only whether an overlay is showing")
    if sentence.is_chinese and saying.body.first("about") and sentence.words(saying.body).isascii():
        raise NotUnderstoodError(
            "words in Latin letters may be one label", "put it in quotation marks"
        )
    places = saying.places
    if covered := says.first("unknown"):
        places += (model.Unchecked(f"over {sentence.words(covered)}"),)
    showing = replace(overlay_of(sentence, saying.body), places=places)
    if sentence.is_a("DROPDOWN", saying.body.first("OVERLAY")) and (opened or says.first("OPEN")):
        showing = replace(showing, may_be_flat=False)
    shown = not says.first("HIDDEN") and "no" not in (opened, says.meaning_of("OPEN"))
    about = showing.about
    if showing.overlay is Overlay.TOAST and about and about.wording is Wording.QUOTED:
        # A toast has no title.
        inside = model.InOverlay(replace(showing, about=None))
        return model.Present(replace(about, noun="", places=(inside,))), shown
    return showing, shown


def of_screen(saying: Saying) -> Statement:
    """Make the statement that the screen is blank, which is all that is known of it."""
    shade = saying.says.meaning_of("BLANK") or saying.says.meaning_of("COLOUR")
    whole_screen = saying.body.first("SCREEN") and not saying.body.first("TITLE")
    if not whole_screen or saying.places or shade not in ("any", "black", "white"):
        words = saying.sentence.words(saying.body)
        raise NotUnderstoodError(f'the pre-check cannot tell that of "{words}"')
    return model.Blank(shade)


def baseline(saying: Saying) -> Statement:
    """Make the statement that the screen or a region matches a picture."""
    says = saying.says
    name = says.first("QUOTE", "BARE")
    if name is None or saying.places or not saying.body.first("SCREEN", "REGION"):
        raise NotUnderstoodError("only the screen or a region of the profile matches a baseline")
    words = saying.sentence.words(name)
    known = saying.sentence.names.references
    reference = named(BASELINES + words, known) or named(words, known)
    # "looks like a map" is for a model, but no model knows what "matches home" refers to.
    describes = says.meaning_of("MATCHES") == "loosely" and not says.first("BASELINE")
    if reference is None and describes:
        raise NotUnderstoodError(f'no baseline is called "{words}"')
    return model.MatchesBaseline(reference or words, saying.body.meaning_of("REGION"))
