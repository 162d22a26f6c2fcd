"""What a profile may say. Every key has a default, so a file states only what is special."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    field_validator,
    model_validator,
)

from device_agent._profiles.area import MAX_SIDE_PX, AreaField
from device_agent_protos.limits import MAX_PICTURE_PIXELS

MAX_ENTRIES = 256
"""In any one table of names: displays, regions, masks, redactions or properties."""


def _within_picture_limit(size: tuple[int, int]) -> tuple[int, int]:
    if size[0] * size[1] > MAX_PICTURE_PIXELS:
        raise ValueError(f"is over the limit of {MAX_PICTURE_PIXELS // 1_000_000} megapixels")
    return size


def _clockwise(corners: "Corners") -> "Corners":
    for index in range(4):
        (ax, ay), (bx, by), (cx, cy) = (corners[(index + step) % 4] for step in range(3))
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < 16:
            raise ValueError("must go top left, top right, bottom right, bottom left")
    return corners


_Side = Annotated[int, Field(ge=16, le=MAX_SIDE_PX)]
_Size = Annotated[tuple[_Side, _Side], AfterValidator(_within_picture_limit)]
_Coordinate = Annotated[float, Field(ge=-MAX_SIDE_PX, le=MAX_SIDE_PX)]
_Point = tuple[_Coordinate, _Coordinate]
_Gain = Annotated[float, Field(ge=0.1, le=10)]
_Level = Annotated[float, Field(ge=-255, le=254)]
_Areas = Annotated[Mapping[str, AreaField], Field(max_length=MAX_ENTRIES)]
Corners = tuple[_Point, _Point, _Point, _Point]


def fits(text: str, pattern: str) -> bool:
    """`*` and `?` are wildcards; letter case and outer spaces do not count."""
    return fnmatchcase(text.strip().casefold(), pattern.casefold().replace("[", "[[]"))


class _Table(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        # Only Profile validates; building each table's own validator would slow start-up.
        defer_build=True,
    )


class ProfileMatch(_Table):
    """When the profile is picked without being named. Every condition must hold."""

    properties: Annotated[Mapping[str, str], Field(max_length=MAX_ENTRIES)] = {}
    source: Literal["adb", "camera", "image"] | None = None
    camera: str | None = None
    display: str | None = None
    size: _Size | None = None
    aspect: tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(gt=0)]] | None = None
    min_short_side: _Side | None = None
    max_short_side: _Side | None = None
    priority: int = 0

    @field_validator("properties", mode="before")
    @classmethod
    def _join_dotted_keys(cls, table: Any) -> Any:
        """TOML reads an unquoted `ro.product.model` as nested tables."""
        if not isinstance(table, dict):
            return table
        flat: dict[str, Any] = {}
        for key, value in table.items():
            if isinstance(value, dict):
                flat |= {f"{key}.{k}": v for k, v in cls._join_dotted_keys(value).items()}
            else:
                flat[key] = value
        return flat

    @field_validator("aspect")
    @classmethod
    def _least_first(cls, aspect: tuple[float, float]) -> tuple[float, float]:
        if aspect[0] > aspect[1]:
            raise ValueError("must be [least, most], as width divided by height")
        return aspect


class DisplayMatch(_Table):
    """How to find a named display. Every condition given must hold."""

    id: Annotated[int, Field(ge=0)] | None = None
    name: str | None = None
    unique_id: str | None = None
    size: _Size | None = None
    profile: str | None = None
    """Another profile, which then describes this display's picture."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, raw: Any) -> Any:
        if isinstance(raw, str):
            return {"id": raw} if raw.strip().isdecimal() else {"name": raw}
        return {"id": raw} if type(raw) is int else raw

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if self.id is None and not (self.name or self.unique_id or self.size):
            raise ValueError("needs one of id, name, unique_id and size")
        return self

    def matches(self, *, id: int, name: str, unique_id: str, size: tuple[int, int]) -> bool:
        """Whether this is the logical display meant. Its size may be rotated."""
        return (
            self.id in (None, id)
            and fits(name, self.name or "*")
            and fits(unique_id, self.unique_id or "*")
            and (self.size is None or sorted(self.size) == sorted(size))
        )


class Screen(_Table):
    size: _Size | None = None
    """The device pixels that areas are written in."""
    crop: AreaField | None = None
    rotate: Literal[0, 90, 180, 270] = 0
    """Degrees clockwise that turn the captured picture upright."""
    working_short_side: Annotated[int, Field(ge=240, le=MAX_SIDE_PX)] = 2160
    """A larger picture is reduced to this. The long side has no limit, so nothing is squashed."""


class Settle(_Table):
    quiet_s: Annotated[float, Field(ge=0, le=60)] = 0.3
    max_s: Annotated[float, Field(gt=0, le=600)] = 5.0
    blink_period_s: Annotated[float, Field(gt=0, le=60)] = 1.0
    max_gap_s: Annotated[float, Field(gt=0, le=60)] = 0.5
    """What shows for less than this may fall between two frames, and `never` may still pass."""
    pixel_threshold: Annotated[int, Field(ge=0, le=254)] = 6
    """A pixel has changed when a channel moves by more than this."""
    min_changed_pixels: Annotated[int, Field(ge=1, le=10_000)] = 4
    """Fewer changed pixels than this in a tile are noise."""


class Tone(_Table):
    """out = 255 * (gain * (in - black) / 255) ** gamma, for red, green and blue."""

    black: tuple[_Level, _Level, _Level] = (0, 0, 0)
    gain: tuple[_Gain, _Gain, _Gain] = (1, 1, 1)
    gamma: Annotated[float, Field(ge=0.2, le=5)] = 1.0


class Colour(_Table):
    variant: Literal["auto", "day", "night"] = "auto"
    night_below: Annotated[int, Field(ge=0, le=255)] = 70
    """With `auto`, a picture whose mean level is under this counts as night."""
    day: Tone | None = None
    night: Tone | None = None


class Lens(_Table):
    """OpenCV's pinhole model, in the pixels of the camera's frame."""

    focal_px: tuple[Annotated[float, Field(ge=10)], Annotated[float, Field(ge=10)]]
    centre_px: _Point
    distortion: tuple[Annotated[float, Field(ge=-1000, le=1000)], ...]

    @field_validator("distortion")
    @classmethod
    def _known_model(cls, terms: tuple[float, ...]) -> tuple[float, ...]:
        if len(terms) not in (4, 5, 8, 12, 14):
            raise ValueError("must have 4, 5, 8, 12 or 14 terms: k1, k2, p1, p2, k3, ...")
        return terms


class Camera(_Table):
    photographs: Literal["auto", "always", "never"] = "auto"
    """Whether a picture file counts as a photograph."""
    size: _Size | None = None
    """Asked of the camera; `corners` and `lens` are in these pixels."""
    corners: Annotated[Corners, AfterValidator(_clockwise)] | None = None
    find_corners: bool = True
    lens: Lens | None = None
    merge_frames: Annotated[int, Field(ge=1, le=15)] = 3
    latency_s: Annotated[float, Field(ge=0, le=30)] | None = None
    """How old a frame may be when it arrives."""


class Glare(_Table):
    remove_veil: bool = True
    even_light: bool = True
    blown_level: Annotated[int, Field(ge=128, le=255)] = 250
    """A pixel with every channel at or above this is blown out."""


class Profile(_Table):
    extends: str | None = None
    description: str = ""
    no_hierarchy: bool = False
    match: ProfileMatch | None = None
    displays: Annotated[Mapping[str, DisplayMatch], Field(max_length=MAX_ENTRIES)] = {}
    screen: Screen = Field(default_factory=Screen.model_construct)
    regions: _Areas = {}
    masks: _Areas = {}
    redact: _Areas = {}
    settle: Settle = Field(default_factory=Settle.model_construct)
    colour: Colour = Field(default_factory=Colour.model_construct)
    camera: Camera = Field(default_factory=Camera.model_construct)
    glare: Glare = Field(default_factory=Glare.model_construct)

    _path: Path | None = PrivateAttr(default=None)

    @property
    def path(self) -> Path | None:
        return self._path

    @property
    def name(self) -> str:
        return self._path.stem if self._path else "unnamed"

    def located_at(self, path: Path) -> "Profile":
        profile = self.model_copy()
        profile._path = path
        return profile
