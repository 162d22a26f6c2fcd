"""Keys and text. Text is read back, and no keyboard is ever installed or switched."""

import re
import shlex
from contextlib import nullcontext
from functools import partial

from device_agent._core.observation import Observation
from device_agent._core.result import Verdict
from device_agent._core.source import Hierarchy
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import OutcomeUnknown, act, inject
from device_agent._driving.actions.keys import key_code
from device_agent._driving.actions.read_back import read_back
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped, broken
from device_agent._driving.actions.text_fields import TextFields
from device_agent._driving.actions.touch import tap_target
from device_agent._driving.actions.unicode_text import enter_unicode
from device_agent_protos.causes import Cause

_KEYS = {"\n": "KEYCODE_ENTER", "\t": "KEYCODE_TAB"}
# Quoted twice over, this still fits the oldest adbd's packet.
_CHUNK_CHARS = 200


def press_key(context: StepContext, step: steps.PressKey) -> None:
    before = context.look(hierarchy=False)
    press = partial(inject, context, " ".join(["keyevent", *[key_code(step.key)] * step.times]))
    if step.times == 1:
        act(context, before, press)
    else:
        # After a lost reply, a changed screen would not tell how many arrived.
        press()


def type_text(context: StepContext, step: steps.Type) -> None:
    pieces = [piece for piece in re.split(r"([\n\t])", re.sub(r"\r\n?", "\n", step.type)) if piece]
    if context.display.pixels_only and not all(map(_has_keys, pieces)):
        reason = "text outside ASCII is typed through uiautomator2, which --no-hierarchy forbids"
        raise broken(reason, Cause.UNSUPPORTED)
    if step.into:
        tap_target(context, step.into, wait_s=steps.DEFAULT_WAIT_S)
    for piece in pieces:
        before = context.look(hierarchy=False)
        if piece in _KEYS:
            act(context, before, partial(inject, context, f"keyevent {_KEYS[piece]}"))
        else:
            _enter(context, before, piece, secret=step.secret)


def _enter(context: StepContext, before: Observation, text: str, *, secret: bool) -> None:
    hierarchy = _hierarchy(context)
    fields = TextFields.of(hierarchy)
    if hierarchy and not fields.focused and not _has_keys(text):
        raise broken("no text field has the focus; tap one first, or name it with into")
    guard = context.display.typing_secret(text, fields.focused, before, context.deadline)
    with guard if secret else nullcontext():
        try:
            with context.sending():
                _send(context, fields, text)
        except OutcomeUnknown:
            # Part of it may have arrived, so only the field itself can tell.
            context.await_effect()
            if not TextFields.of(_hierarchy(context)).gained(text, fields):
                raise
            context.note("the reply was lost, but the field holds the text; not repeated")
            return
        if secret or not fields.focused:  # A field is read back, and needs no resting screen.
            context.await_effect()
        _require_arrival(context, before, fields, text)


def _send(context: StepContext, fields: TextFields, text: str) -> None:
    if not _has_keys(text):
        enter_unicode(context, fields.focused, text)
        return
    for chunk in _chunks(text):
        inject(context, f"text {shlex.quote(chunk)}")


def _require_arrival(
    context: StepContext, before: Observation, earlier: TextFields, text: str
) -> None:
    """Read the field back. Where there is none to read, the screen must at least have changed."""

    def read() -> tuple[bool, TextFields | None]:
        now = TextFields.of(_hierarchy(context) if earlier.focused else None)
        if (gained := now.gained(text, earlier)) is not None:
            return gained, now
        shows = partial(context.display.differs_beyond_a_cursor, before, context.deadline)
        return context.persist(shows), None

    arrived, fields = read_back(context, read, lambda reading: reading[0])
    if fields and not arrived:
        field = fields.focused
        may_quote = field and not field.password and not context.link.secrets
        holds = f'; it holds "{field.content}"' if field and may_quote else ""
        raise broken(f"the focused field did not take the text{holds}")
    if not arrived and before.frame.protected:
        reason = "the screen is protected, and no field can be read, so the text may be lost"
        raise Stopped(Verdict.INCONCLUSIVE, Cause.PROTECTED_SCREEN, reason)
    if not arrived:
        raise broken(
            "the screen did not change, so the text was lost; does a field have the focus?"
        )
    if not fields:
        context.note("the screen changed, but there is no field to read the text back from")


def _hierarchy(context: StepContext) -> Hierarchy | None:
    with context.timed("look"):
        return context.persist(lambda: context.display.whole_hierarchy(context.deadline))


def _has_keys(text: str) -> bool:
    return text in _KEYS or (text.isascii() and text.isprintable())


def _chunks(text: str) -> list[str]:
    """`input text` reads `%s` as a space and has no escape, so a literal one is sent in halves."""
    return [
        part[at : at + _CHUNK_CHARS].replace(" ", "%s")
        for part in re.split(r"(?<=%)(?=s)", text)
        for at in range(0, len(part), _CHUNK_CHARS)
    ]
