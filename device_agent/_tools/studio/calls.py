"""Declares what the page sends. Points and boxes are in the pixels of the picture that it shows."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from device_agent._profiles.area import MAX_SIDE_PX

_Pixel = Annotated[int, Field(ge=0, le=MAX_SIDE_PX)]


class Call(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
    screen: str = ""


class Glance(Call):
    has: str = ""
    """The digest of the picture that the page has, which need not be sent again."""


class Claim(Call):
    claim: str


class Selection(Call):
    model: int
    element: Annotated[int, Field(ge=0)]


class Action(Call):
    record: bool = True


class Touch(Action):
    start: tuple[_Pixel, _Pixel]
    end: tuple[_Pixel, _Pixel] | None = None
    held: bool = False


class Typing(Action):
    text: str
    secret: bool = False


class Key(Action):
    key: str


class Area(Call):
    kind: Literal["regions", "masks", "redact", "reference"]
    name: str
    box: tuple[_Pixel, _Pixel, _Pixel, _Pixel]


class OneStep(Call):
    step: int


class Order(Call):
    steps: list[int]


class Saving(Call):
    file: str
    name: str = ""
