"""Stops a model from calling something absent on a blank, redacted or unreadable screen."""

import re

import cv2
import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.common.quotations import mask_quotations
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1.judge_pb2 import Claim, ClaimResult
from device_agent_protos.v1.verdict_pb2 import VERDICT_FAIL, VERDICT_PASS
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.deciding import inconclusive
from device_agent_sidecar.cloud.model_images import ModelImages
from device_agent_sidecar.evidence import legibility

# Wide on purpose: one word too many costs a doubt, one too few a false pass. "All", "only" and
# "normal" are here because they too say that something else is not there.
_ABSENCE_WORDS = re.compile(
    r"n['’]t\b|\b(no|not|none|nothing|nowhere|never|neither|nor|cannot|without|absent|absence"
    r"|missing|hidden|gone|lacks?|lacking|free|clear|cleared|empty|blank|zero|disappear\w*"
    r"|vanish\w*|dismissed|removed|closed|invisible|only|all|every\w*|exactly|fewer|at most"
    r"|normal|fine|healthy|clean|ok|okay|off|unlit|dark|out|inactive|extinguished"
    r"|kein\w*|nicht\w*|ohne|aus|éteint\w*|apagad\w*"
    r"|aucun\w*|pas|sans|rien|sin|ning[uú]n\w*|nada|não|nenhum\w*|sem"
    r"|non|nessun\w*|senza|geen|niet|inte|ingen|inga|nie|brak|bez|yok|không|tidak|нет|не|без)\b"
    r"|[不没沒无無未非仅只灭滅熄]|消失|隐藏|关闭|全部|所有|正常|ない|ません|なし|없|않",
    re.IGNORECASE,
)
_TIME_WORDS = re.compile(
    r"\b(blink(s|ed|ing)?|flash(es|ing)|flicker\w*|puls(es|ing|at\w+)|steady|steadily"
    r"|(stay|remain|keep|hold)\w*\b.*\bfor\b.*\bseconds?)\b|闪烁|闪动|(持续|保持).{1,12}秒",
    re.IGNORECASE,
)
_OBSTACLES = {
    Cause.PROTECTED_SCREEN: "the device withholds the screen",
    Cause.BLANK_SCREEN: "the screen is blank",
    Cause.UNSETTLED: "the screen was still moving",
    Cause.REDACTED: "part of the screen is redacted",
    Cause.UNREADABLE: "part of the screen is unreadable",
}


def nothing_to_show(shown: ModelImages) -> ClaimResult | None:
    """Return a doubt for a frame about which a model could only guess, else None."""
    if shown.screen.protected:
        return _blocked(Cause.PROTECTED_SCREEN, "no model was asked")
    if legibility.is_black(_grey(shown)):
        return _blocked(Cause.BLANK_SCREEN, "no model was asked")
    return None


def needs_watching(claim: str, local: ClaimResult | None) -> ClaimResult | None:
    """Return a doubt for a claim about time that the pre-check did not understand, else None."""
    if (local and local.kind) or not (word := _TIME_WORDS.search(_unquoted(claim))):
        return None
    advice = """write '"X" is blinking' or '"X" is steady', or use --holds"""
    return inconclusive(
        Cause.UNSUPPORTED, f'a model sees one picture, so it cannot judge "{word[0]}"; {advice}'
    )


def checked(result: ClaimResult, prompt: ClaimPrompt, local: ClaimResult | None) -> ClaimResult:
    """Return the result, unless it says that something is absent where that cannot be known."""
    about_absence, obstacle = prompt.about_absence, _obstacle(prompt.shown)
    # The pre-check names the obstacle when it looked for the thing and did not find it.
    missed = local is not None and Cause.from_wire(local.cause) is obstacle and not about_absence
    unproven = (about_absence and result.verdict == VERDICT_PASS) or (
        missed and result.verdict == VERDICT_FAIL
    )
    if obstacle and unproven:
        blocked = _blocked(obstacle, f"nothing can be called absent ({result.reason})")
        blocked.attempts.extend(result.attempts)
        result = blocked
    elif Cause.from_wire(result.cause) is Cause.MODEL_UNSURE:
        result.new_frame_would_help = obstacle in (Cause.UNSETTLED, Cause.UNREADABLE)
    result.rests_on_absence = about_absence
    return result


def checked_value(result: ClaimResult, shown: ModelImages) -> ClaimResult:
    """Return a reading, unless it is a list or an empty field of which a part may be hidden."""
    if result.verdict != VERDICT_PASS:
        return result
    result.rests_on_absence = not result.value.text
    if (result.value.is_list or result.rests_on_absence) and (obstacle := _obstacle(shown)):
        blocked = _blocked(obstacle, f"there may be more to read ({result.reason})")
        blocked.attempts.extend(result.attempts)
        return blocked
    return result


def is_about_absence(claim: Claim, local: ClaimResult | None) -> bool:
    """Trust the parser where it read the very words that the model gets, and else go by words."""
    if local is not None and (local.rests_on_absence or (local.kind and not claim.means)):
        return local.rests_on_absence
    return bool(_ABSENCE_WORDS.search(_unquoted(claim.text)))


def _unquoted(claim: str) -> str:
    return " ".join(mask_quotations(claim, " ").split())


def _obstacle(shown: ModelImages) -> Cause | None:
    screen = shown.screen
    if screen.unsettled:
        return Cause.UNSETTLED
    for cause, boxes in ((Cause.REDACTED, screen.redacted), (Cause.UNREADABLE, screen.unreadable)):
        if any(Box.from_wire(box).overlaps(shown.area) for box in boxes):
            return cause
    grey = _grey(shown)
    # Of the whole frame: an empty region of a live screen is good evidence.
    blank = legibility.is_blank(grey, photographed=screen.photographed)
    if blank or legibility.is_black_between_bars(grey):
        return Cause.BLANK_SCREEN
    return Cause.UNREADABLE if legibility.defect_of(grey) else None


def _grey(shown: ModelImages) -> Pixels:
    return np.asarray(cv2.cvtColor(shown.frame, cv2.COLOR_BGR2GRAY))


def _blocked(cause: Cause, consequence: str) -> ClaimResult:
    result = inconclusive(cause, f"{_OBSTACLES[cause]}, so {consequence}")
    result.new_frame_would_help = cause in (Cause.BLANK_SCREEN, Cause.UNSETTLED, Cause.UNREADABLE)
    return result
