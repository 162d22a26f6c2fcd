"""Makes the statements about truncated text and missing glyphs."""

from dataclasses import replace

from device_agent_sidecar.claims.model import Form, Intact, Within
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.vocabulary import Defect, Role

_ONLY_THAT = ("STATE", "COLOUR", "BLINKS", "BLANK", "RANK", "value", "TIMES", "COUNT", "OPEN")


def speaks_of_a_defect(saying: Saying) -> bool:
    """Whether a saying is for `of_defect`."""
    return bool(saying.says.first("DEFECT") or saying.body.first("FLAW", "GLYPHS"))


def of_defect(saying: Saying) -> Meaning:
    """Read "X is cut off", "no text is truncated" and "there are no missing glyphs"."""
    if saying.body.first("GLYPHS"):
        return _of_all_text(saying, Defect.MISSING_GLYPH), False
    if flaw := saying.body.meaning_of("FLAW"):
        if saying.says.first(*_ONLY_THAT, "DEFECT", "HIDDEN", "TITLE"):
            raise NotUnderstoodError("the pre-check tells only whether there is such a defect")
        return _of_all_text(saying, Defect(flaw)), False
    word = saying.says.meaning_of("DEFECT")
    defect, sound = Defect(word.removeprefix("not ")), word.startswith("not ")
    any_text = len(saying.body.parts) == 1 and saying.body.meaning_of("NOUN") == Role.TEXT
    if not any_text and not saying.body.first("NOTHING"):
        target = saying.visible(saying.target())
        if target.form is not Form.TEXT:
            raise NotUnderstoodError("only a text can be checked for being cut off")
        return Intact(target, defect), sound
    none = saying.thing.first("NO") or saying.body.first("NOTHING")
    if (sound and none) or (not sound and saying.every and not saying.negated):
        raise NotUnderstoodError("the pre-check tells only whether any text is cut off")
    return _of_all_text(saying, defect), sound or bool(saying.body.first("NOTHING"))


def _of_all_text(saying: Saying, defect: Defect) -> Intact:
    if saying.thing.first("COUNT", "RANK", "COLOUR"):
        raise NotUnderstoodError("the pre-check does not count or pick out defects")
    match saying.places:
        case (Within(holder),) if any(p.first("owner") for p in saying.clause.every("place")):
            # '"Größe" has no missing glyphs'
            return Intact(replace(holder, noun=""), defect)
    return Intact(None, defect, saying.places)
