from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Box(_message.Message):
    __slots__ = ("left", "top", "right", "bottom")
    LEFT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_FIELD_NUMBER: _ClassVar[int]
    left: int
    top: int
    right: int
    bottom: int
    def __init__(self, left: _Optional[int] = ..., top: _Optional[int] = ..., right: _Optional[int] = ..., bottom: _Optional[int] = ...) -> None: ...

class Picture(_message.Message):
    __slots__ = ("raw", "encoded")
    class Raw(_message.Message):
        __slots__ = ("width", "height", "bgr")
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        BGR_FIELD_NUMBER: _ClassVar[int]
        width: int
        height: int
        bgr: bytes
        def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., bgr: _Optional[bytes] = ...) -> None: ...
    RAW_FIELD_NUMBER: _ClassVar[int]
    ENCODED_FIELD_NUMBER: _ClassVar[int]
    raw: Picture.Raw
    encoded: bytes
    def __init__(self, raw: _Optional[_Union[Picture.Raw, _Mapping]] = ..., encoded: _Optional[bytes] = ...) -> None: ...

class Node(_message.Message):
    __slots__ = ("parent", "bounds", "class_name", "package", "resource_id", "text", "description", "hint", "checkable", "checked", "clickable", "enabled", "focused", "selected", "scrollable", "password", "visible")
    PARENT_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    PACKAGE_FIELD_NUMBER: _ClassVar[int]
    RESOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    CHECKABLE_FIELD_NUMBER: _ClassVar[int]
    CHECKED_FIELD_NUMBER: _ClassVar[int]
    CLICKABLE_FIELD_NUMBER: _ClassVar[int]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    FOCUSED_FIELD_NUMBER: _ClassVar[int]
    SELECTED_FIELD_NUMBER: _ClassVar[int]
    SCROLLABLE_FIELD_NUMBER: _ClassVar[int]
    PASSWORD_FIELD_NUMBER: _ClassVar[int]
    VISIBLE_FIELD_NUMBER: _ClassVar[int]
    parent: int
    bounds: Box
    class_name: str
    package: str
    resource_id: str
    text: str
    description: str
    hint: str
    checkable: bool
    checked: bool
    clickable: bool
    enabled: bool
    focused: bool
    selected: bool
    scrollable: bool
    password: bool
    visible: bool
    def __init__(self, parent: _Optional[int] = ..., bounds: _Optional[_Union[Box, _Mapping]] = ..., class_name: _Optional[str] = ..., package: _Optional[str] = ..., resource_id: _Optional[str] = ..., text: _Optional[str] = ..., description: _Optional[str] = ..., hint: _Optional[str] = ..., checkable: _Optional[bool] = ..., checked: _Optional[bool] = ..., clickable: _Optional[bool] = ..., enabled: _Optional[bool] = ..., focused: _Optional[bool] = ..., selected: _Optional[bool] = ..., scrollable: _Optional[bool] = ..., password: _Optional[bool] = ..., visible: _Optional[bool] = ...) -> None: ...

class Series(_message.Message):
    __slots__ = ("frames", "samples")
    class Sample(_message.Message):
        __slots__ = ("frame_index", "at_ms")
        FRAME_INDEX_FIELD_NUMBER: _ClassVar[int]
        AT_MS_FIELD_NUMBER: _ClassVar[int]
        frame_index: int
        at_ms: int
        def __init__(self, frame_index: _Optional[int] = ..., at_ms: _Optional[int] = ...) -> None: ...
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    frames: _containers.RepeatedCompositeFieldContainer[Picture]
    samples: _containers.RepeatedCompositeFieldContainer[Series.Sample]
    def __init__(self, frames: _Optional[_Iterable[_Union[Picture, _Mapping]]] = ..., samples: _Optional[_Iterable[_Union[Series.Sample, _Mapping]]] = ...) -> None: ...

class Screen(_message.Message):
    __slots__ = ("frame", "nodes", "live", "unreadable", "redacted", "regions", "photographed", "unsettled", "protected", "to_device", "series", "masked", "clock")
    class RegionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Box
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Box, _Mapping]] = ...) -> None: ...
    FRAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    REDACTED_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    PHOTOGRAPHED_FIELD_NUMBER: _ClassVar[int]
    UNSETTLED_FIELD_NUMBER: _ClassVar[int]
    PROTECTED_FIELD_NUMBER: _ClassVar[int]
    TO_DEVICE_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    MASKED_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    frame: Picture
    nodes: _containers.RepeatedCompositeFieldContainer[Node]
    live: _containers.RepeatedCompositeFieldContainer[Box]
    unreadable: _containers.RepeatedCompositeFieldContainer[Box]
    redacted: _containers.RepeatedCompositeFieldContainer[Box]
    regions: _containers.MessageMap[str, Box]
    photographed: bool
    unsettled: bool
    protected: bool
    to_device: _containers.RepeatedScalarFieldContainer[float]
    series: Series
    masked: _containers.RepeatedCompositeFieldContainer[Box]
    clock: _containers.RepeatedCompositeFieldContainer[Box]
    def __init__(self, frame: _Optional[_Union[Picture, _Mapping]] = ..., nodes: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., live: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., unreadable: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., redacted: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., regions: _Optional[_Mapping[str, Box]] = ..., photographed: _Optional[bool] = ..., unsettled: _Optional[bool] = ..., protected: _Optional[bool] = ..., to_device: _Optional[_Iterable[float]] = ..., series: _Optional[_Union[Series, _Mapping]] = ..., masked: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., clock: _Optional[_Iterable[_Union[Box, _Mapping]]] = ...) -> None: ...

class Reference(_message.Message):
    __slots__ = ("name", "picture", "masked")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PICTURE_FIELD_NUMBER: _ClassVar[int]
    MASKED_FIELD_NUMBER: _ClassVar[int]
    name: str
    picture: Picture
    masked: _containers.RepeatedCompositeFieldContainer[Box]
    def __init__(self, name: _Optional[str] = ..., picture: _Optional[_Union[Picture, _Mapping]] = ..., masked: _Optional[_Iterable[_Union[Box, _Mapping]]] = ...) -> None: ...
