"""The local judge in this process, on screens that a test draws."""

from functools import cache

from device_agent_protos.causes import Cause
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from device_agent_sidecar.local.judge import LocalJudge
from tests.support.screens import Canvas

_WORDS = {verdict_pb2.VERDICT_PASS: "pass", verdict_pb2.VERDICT_FAIL: "fail"}


@cache
def local_judge():
    return LocalJudge()


def judge(screen, claim, **fields):
    """`screen` is a Canvas or a Screen message."""
    screen = screen.screen() if isinstance(screen, Canvas) else screen
    request = JudgeRequest(screen=screen, claims=[{"text": claim}], **fields)
    return local_judge().judge(request)[0]


def verdict(screen, claim, **fields):
    return word_for(judge(screen, claim, **fields))


def word_for(result):
    return _WORDS.get(result.verdict, "inconclusive")


def cause_of(result):
    return Cause.from_wire(result.cause)


def lines(*texts, size=26):
    """A screen with one text on each row."""
    canvas = Canvas(640, max(360, 70 * len(texts) + 60))
    for row, text in enumerate(texts):
        canvas.text(text, 40, 40 + 70 * row, size=size)
    return canvas
