"""Calls as values, and the decorators that make a method of every kind of client from one definition."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from dataclasses import dataclass
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

from google.protobuf.message import Message

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class UnaryCall(Generic[_Result]):
    """One request and one reply. The request's type says which call it is."""

    request: Message
    timeout: float | None
    result: Callable[[Any], _Result] = lambda reply: reply
    """What the caller gets of the reply."""
    is_repeatable: bool = True
    """Carrying it out twice does no harm."""

    def opening(self) -> Message:
        return self.request


class StreamingCall(Generic[_Item]):
    """A stream of replies, and what to do when it breaks or ends. This one is reopened only until a reply has come."""

    def __init__(self, request: Message, timeout: float | None) -> None:
        self.request = request
        self.timeout = timeout
        self.is_repeatable = True

    def opening(self) -> Message | list[Message]:
        """What opens the stream, or opens it again. A list is sent as a stream of requests."""
        return self.request

    def receive(self, reply: _Item) -> _Item:
        self.is_repeatable = False
        return reply

    def goes_on(self) -> bool:
        """Whether to open it again after the server has ended it without an error."""
        return False


class Blocking(Protocol):
    def _call(self, call: UnaryCall[_Result], /) -> _Result: ...
    def _stream(self, stream: StreamingCall[_Item], /) -> Generator[_Item, None, None]: ...


class Asynchronous(Protocol):
    async def _call(self, call: UnaryCall[_Result], /) -> _Result: ...
    def _stream(self, stream: StreamingCall[_Item], /) -> AsyncGenerator[_Item, None]: ...


class _Method:
    def __init__(self, define: Callable[..., object], carrier: str) -> None:
        @wraps(define)
        def method(client: Any, /, *arguments: object, **keywords: object) -> Any:
            return getattr(client, carrier)(define(client, *arguments, **keywords))

        self._function = method

    def _bound_to(self, client: object) -> Callable[..., Any]:
        return self._function if client is None else MethodType(self._function, client)


class unary(_Method, Generic[_Arguments, _Result]):
    """Decorates a function that returns a `UnaryCall`. The method returns its result, or a coroutine of it."""

    def __init__(self, define: Callable[Concatenate[Any, _Arguments], UnaryCall[_Result]]) -> None:
        super().__init__(define, "_call")

    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[_Arguments, _Result]: ...
    @overload
    def __get__(self, client: Asynchronous, owner: type) -> Callable[_Arguments, Coroutine[Any, Any, _Result]]: ...
    def __get__(self, client: object, owner: type) -> Callable[_Arguments, Any]:
        return self._bound_to(client)


class streaming(_Method, Generic[_Arguments, _Item]):
    """Decorates a function that returns a `StreamingCall`. The method returns a generator; closing it cancels."""

    def __init__(self, define: Callable[Concatenate[Any, _Arguments], StreamingCall[_Item]]) -> None:
        super().__init__(define, "_stream")

    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[_Arguments, Generator[_Item, None, None]]: ...
    @overload
    def __get__(self, client: Asynchronous, owner: type) -> Callable[_Arguments, AsyncGenerator[_Item, None]]: ...
    def __get__(self, client: object, owner: type) -> Callable[_Arguments, Any]:
        return self._bound_to(client)
