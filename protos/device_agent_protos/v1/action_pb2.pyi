from device_agent_protos.v1 import cause_pb2 as _cause_pb2
from device_agent_protos.v1 import cloud_pb2 as _cloud_pb2
from device_agent_protos.v1 import screen_pb2 as _screen_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(_message.Message):
    __slots__ = ("kind", "argument", "box", "reason")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Action.Kind]
        KIND_TAP: _ClassVar[Action.Kind]
        KIND_LONG_PRESS: _ClassVar[Action.Kind]
        KIND_SCROLL: _ClassVar[Action.Kind]
        KIND_TYPE: _ClassVar[Action.Kind]
        KIND_BACK: _ClassVar[Action.Kind]
        KIND_HOME: _ClassVar[Action.Kind]
        KIND_WAIT: _ClassVar[Action.Kind]
        KIND_GIVE_UP: _ClassVar[Action.Kind]
    KIND_UNSPECIFIED: Action.Kind
    KIND_TAP: Action.Kind
    KIND_LONG_PRESS: Action.Kind
    KIND_SCROLL: Action.Kind
    KIND_TYPE: Action.Kind
    KIND_BACK: Action.Kind
    KIND_HOME: Action.Kind
    KIND_WAIT: Action.Kind
    KIND_GIVE_UP: Action.Kind
    KIND_FIELD_NUMBER: _ClassVar[int]
    ARGUMENT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    kind: Action.Kind
    argument: str
    box: _screen_pb2.Box
    reason: str
    def __init__(self, kind: _Optional[_Union[Action.Kind, str]] = ..., argument: _Optional[str] = ..., box: _Optional[_Union[_screen_pb2.Box, _Mapping]] = ..., reason: _Optional[str] = ...) -> None: ...

class ChooseActionRequest(_message.Message):
    __slots__ = ("screen", "goal", "steps_taken", "cloud")
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    STEPS_TAKEN_FIELD_NUMBER: _ClassVar[int]
    CLOUD_FIELD_NUMBER: _ClassVar[int]
    screen: _screen_pb2.Screen
    goal: str
    steps_taken: _containers.RepeatedScalarFieldContainer[str]
    cloud: _cloud_pb2.CloudOptions
    def __init__(self, screen: _Optional[_Union[_screen_pb2.Screen, _Mapping]] = ..., goal: _Optional[str] = ..., steps_taken: _Optional[_Iterable[str]] = ..., cloud: _Optional[_Union[_cloud_pb2.CloudOptions, _Mapping]] = ...) -> None: ...

class ChooseActionResponse(_message.Message):
    __slots__ = ("action", "attempts", "cause", "reason")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    action: Action
    attempts: _containers.RepeatedCompositeFieldContainer[_cloud_pb2.Attempt]
    cause: _cause_pb2.Cause
    reason: str
    def __init__(self, action: _Optional[_Union[Action, _Mapping]] = ..., attempts: _Optional[_Iterable[_Union[_cloud_pb2.Attempt, _Mapping]]] = ..., cause: _Optional[_Union[_cause_pb2.Cause, str]] = ..., reason: _Optional[str] = ...) -> None: ...
