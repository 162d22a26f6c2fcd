from device_agent_protos.v1 import cause_pb2 as _cause_pb2
from device_agent_protos.v1 import cloud_pb2 as _cloud_pb2
from device_agent_protos.v1 import screen_pb2 as _screen_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RewriteRequest(_message.Message):
    __slots__ = ("sentence", "screen", "reference_names", "region_names", "cloud")
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_NAMES_FIELD_NUMBER: _ClassVar[int]
    REGION_NAMES_FIELD_NUMBER: _ClassVar[int]
    CLOUD_FIELD_NUMBER: _ClassVar[int]
    sentence: str
    screen: _screen_pb2.Screen
    reference_names: _containers.RepeatedScalarFieldContainer[str]
    region_names: _containers.RepeatedScalarFieldContainer[str]
    cloud: _cloud_pb2.CloudOptions
    def __init__(self, sentence: _Optional[str] = ..., screen: _Optional[_Union[_screen_pb2.Screen, _Mapping]] = ..., reference_names: _Optional[_Iterable[str]] = ..., region_names: _Optional[_Iterable[str]] = ..., cloud: _Optional[_Union[_cloud_pb2.CloudOptions, _Mapping]] = ...) -> None: ...

class RewriteResponse(_message.Message):
    __slots__ = ("means", "reason", "cause", "attempts")
    MEANS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    means: str
    reason: str
    cause: _cause_pb2.Cause
    attempts: _containers.RepeatedCompositeFieldContainer[_cloud_pb2.Attempt]
    def __init__(self, means: _Optional[str] = ..., reason: _Optional[str] = ..., cause: _Optional[_Union[_cause_pb2.Cause, str]] = ..., attempts: _Optional[_Iterable[_Union[_cloud_pb2.Attempt, _Mapping]]] = ...) -> None: ...
