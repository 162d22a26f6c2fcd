"""The steps that hold other steps."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema, create_model

from device_agent._driving.actions.steps import Step
from device_agent._driving.actions.values import Claim, Flag, Rounds, Seconds, Words
from device_agent._driving.api.conditions import Condition

Steps = Annotated[list[Any], WithJsonSchema({"type": "array"})]
"""As written: the loader reads each one."""
BLOCK_KEYS = ("then", "else", "steps")
_SomeSteps = Annotated[Steps, Field(min_length=1)]
_CONDITION: dict[str, Any] = {
    "wait": (Seconds, Field(0.0, description="Seconds for the claim to become true.")),
    "critical": (Flag, False),
    "region": (Words | None, None),
    "context": (Words | None, None),
}
# A class statement could not name the fields `if` and `else`.
_IF: dict[str, Any] = {"if": Claim, "then": (Steps, []), "else": (Steps, [])}

If = create_model(
    "If",
    __base__=Step,
    __doc__="Run `then` if the claim is true, and `else` if it is false. Doubt ends the flow.",
    **_IF,
    **_CONDITION,
)


class _Loop(Step):
    repeat: Rounds
    until: Claim | None = None
    steps: _SomeSteps

    def _argument(self) -> str:
        return f"at most {self.repeat}, until {self.until}" if self.until else str(self.repeat)


Repeat = create_model(
    "Repeat",
    __base__=_Loop,
    __doc__="Run steps so many times, or at most so many times `until` a claim is true.",
    **_CONDITION,
)


def condition_of(step: Step) -> Condition | None:
    """The claim that an `if` or a `repeat` with `until` asks about."""
    values = dict(step)
    word = next((word for word in ("if", "until") if values.get(word)), None)
    if word is None:
        return None
    options = {key: values[key] for key in (*_CONDITION, *Step.model_fields)}
    return Condition(expect=values[word], word=word, **options)


def most_rounds(step: Step) -> int:
    return getattr(step, "repeat", 1)


def check_block(step: Step) -> None:
    """Raise ValueError for keys that make no sense together."""
    if isinstance(step, If) and not (dict(step)["then"] or dict(step)["else"]):
        raise ValueError("needs its steps under 'then:' or 'else:'")
    if isinstance(step, Repeat) and not condition_of(step):
        for key in sorted(step.model_fields_set - {"repeat", "steps"}):
            raise ValueError(f"{key!r} belongs to the claim of an 'until:', and there is none")
