from device_agent_protos.v1 import cause_pb2 as _cause_pb2
from device_agent_protos.v1 import cloud_pb2 as _cloud_pb2
from device_agent_protos.v1 import screen_pb2 as _screen_pb2
from device_agent_protos.v1 import verdict_pb2 as _verdict_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Element(_message.Message):
    __slots__ = ("box", "kind", "label", "state", "confidence", "role", "containers", "flags", "belongs_to", "resource_id", "description")
    BOX_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    CONTAINERS_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    BELONGS_TO_FIELD_NUMBER: _ClassVar[int]
    RESOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    box: _screen_pb2.Box
    kind: str
    label: str
    state: str
    confidence: float
    role: str
    containers: _containers.RepeatedScalarFieldContainer[str]
    flags: _containers.RepeatedScalarFieldContainer[str]
    belongs_to: str
    resource_id: str
    description: str
    def __init__(self, box: _Optional[_Union[_screen_pb2.Box, _Mapping]] = ..., kind: _Optional[str] = ..., label: _Optional[str] = ..., state: _Optional[str] = ..., confidence: _Optional[float] = ..., role: _Optional[str] = ..., containers: _Optional[_Iterable[str]] = ..., flags: _Optional[_Iterable[str]] = ..., belongs_to: _Optional[str] = ..., resource_id: _Optional[str] = ..., description: _Optional[str] = ...) -> None: ...

class InspectRequest(_message.Message):
    __slots__ = ("screen",)
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    screen: _screen_pb2.Screen
    def __init__(self, screen: _Optional[_Union[_screen_pb2.Screen, _Mapping]] = ...) -> None: ...

class InspectResponse(_message.Message):
    __slots__ = ("elements",)
    ELEMENTS_FIELD_NUMBER: _ClassVar[int]
    elements: _containers.RepeatedCompositeFieldContainer[Element]
    def __init__(self, elements: _Optional[_Iterable[_Union[Element, _Mapping]]] = ...) -> None: ...

class LocateRequest(_message.Message):
    __slots__ = ("screen", "target", "references", "want_control", "cloud")
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    WANT_CONTROL_FIELD_NUMBER: _ClassVar[int]
    CLOUD_FIELD_NUMBER: _ClassVar[int]
    screen: _screen_pb2.Screen
    target: str
    references: _containers.RepeatedCompositeFieldContainer[_screen_pb2.Reference]
    want_control: bool
    cloud: _cloud_pb2.CloudOptions
    def __init__(self, screen: _Optional[_Union[_screen_pb2.Screen, _Mapping]] = ..., target: _Optional[str] = ..., references: _Optional[_Iterable[_Union[_screen_pb2.Reference, _Mapping]]] = ..., want_control: _Optional[bool] = ..., cloud: _Optional[_Union[_cloud_pb2.CloudOptions, _Mapping]] = ...) -> None: ...

class LocateResponse(_message.Message):
    __slots__ = ("matches", "near_misses", "decided_by", "attempts", "cause", "reason")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEAR_MISSES_FIELD_NUMBER: _ClassVar[int]
    DECIDED_BY_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[Element]
    near_misses: _containers.RepeatedCompositeFieldContainer[Element]
    decided_by: _verdict_pb2.Decider
    attempts: _containers.RepeatedCompositeFieldContainer[_cloud_pb2.Attempt]
    cause: _cause_pb2.Cause
    reason: str
    def __init__(self, matches: _Optional[_Iterable[_Union[Element, _Mapping]]] = ..., near_misses: _Optional[_Iterable[_Union[Element, _Mapping]]] = ..., decided_by: _Optional[_Union[_verdict_pb2.Decider, str]] = ..., attempts: _Optional[_Iterable[_Union[_cloud_pb2.Attempt, _Mapping]]] = ..., cause: _Optional[_Union[_cause_pb2.Cause, str]] = ..., reason: _Optional[str] = ...) -> None: ...
