"""What an action aims at."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, model_validator
from pydantic.dataclasses import dataclass

from device_agent._driving.actions.values import Text, Whole, Words


@dataclass(frozen=True, config=ConfigDict(extra="forbid", defer_build=True))
class Target:
    """Something on the screen. A plain string stands for a label, and (x, y) for a point."""

    label: Words | None = None
    """Its text or content description, or the name of a common icon."""
    resource_id: Words | None = None
    """With or without `package:id/`. Given with a label, either may heal the other."""
    picture: Words | None = None
    """The name of a reference picture."""
    point: tuple[Whole, Whole] | None = None
    """In the display's pixels."""
    near: Words | None = None
    """Of several matches, the one that is clearly closest to this label."""
    index: Whole | None = None
    """Of several matches, this one in reading order, from 0."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        ways = [self.label or self.resource_id, self.picture, self.point]
        if sum(way is not None for way in ways) != 1:
            raise ValueError("needs a label or resource_id (or both), or a picture, or a point")
        if [self.point, self.near, self.index].count(None) < 2:
            raise ValueError("takes only one of point, near and index")
        return self

    def __str__(self) -> str:
        parts = [
            self.label and f'"{self.label}"',
            self.resource_id and f"id {self.resource_id}",
            self.picture and f"picture {self.picture}",
            self.point and "{},{}".format(*self.point),
            self.near and f'near "{self.near}"',
            self.index is not None and f"index {self.index}",
        ]
        return " ".join(part for part in parts if part)


def _expand(value: Any) -> Any:
    if isinstance(value, str):
        return {"label": value}
    return {"point": value} if isinstance(value, list | tuple) else value


Aim = Annotated[
    Target, BeforeValidator(_expand, json_schema_input_type=Text | tuple[Whole, Whole] | Target)
]
"""A target as a step's field, which also takes the two short forms."""

TargetLike = str | tuple[int, int] | Target
