"""A `ServiceError` as google.rpc details, and back."""

from typing import TypeVar

from google.protobuf.message import Message
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status

from niwashi.api.errors import Code, ServiceError
from niwashi.api.messages import duration_message, fault_of, seconds_of, to_message
from niwashi.v1 import referee_pb2

M = TypeVar("M", bound=Message)

DETAILS_TRAILER = "grpc-status-details-bin"
REQUEST_ID_HEADER = "x-request-id"
_DOMAIN = "niwashi"


def details_of(error: ServiceError) -> list[Message]:
    details: list[Message] = [ErrorInfo(reason=error.reason, domain=_DOMAIN, metadata=error.metadata)]
    if error.field:
        lines = [(error.field, f"line {fault.line}: {fault.message}") for fault in error.faults]
        causes = lines or error.violations.items()
        violations = [BadRequest.FieldViolation(field=field, description=cause) for field, cause in causes]
        details.append(BadRequest(field_violations=violations))
    if error.retry_after is not None:
        details.append(RetryInfo(retry_delay=duration_message(error.retry_after)))
    return [*details, *(to_message(referee_pb2.Fault, fault) for fault in error.faults)]


def to_status(error: ServiceError) -> Status:
    status = Status(code=error.code, message=str(error))
    for detail in details_of(error):
        status.details.add().Pack(detail)
    return status


def from_status(status: Status) -> ServiceError:
    """The error that a server raised. Without details, as from a proxy, the reason is the code's name."""
    code = Code(status.code)
    info = next(iter(_unpacked(status, ErrorInfo)), ErrorInfo(reason=code.name))
    violations = [violation for request in _unpacked(status, BadRequest) for violation in request.field_violations]
    field = violations[0].field if violations else ""
    faults = [fault_of(message) for message in _unpacked(status, referee_pb2.Fault)]
    message = faults[0].message if faults else status.message.removeprefix(f"{field}: ")
    retry_after = next((seconds_of(retry.retry_delay) for retry in _unpacked(status, RetryInfo)), None)
    return ServiceError(
        code,
        info.reason,
        message,
        field=field,
        faults=faults,
        violations={} if faults else {violation.field: violation.description for violation in violations},
        retry_after=retry_after,
        metadata=info.metadata,
    )


def _unpacked(status: Status, kind: type[M]) -> list[M]:
    name = kind.DESCRIPTOR.full_name
    return [kind.FromString(detail.value) for detail in status.details if detail.TypeName() == name]
