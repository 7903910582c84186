"""The CheckPosition call, to which an impossible position is an answer."""

import re
from contextlib import suppress
from copy import deepcopy
from typing import Any

from niwashi.api.errors import ServiceError, blaming
from niwashi.api.json_messages import from_json
from niwashi.api.messages import check_size, description_message, move_message, to_dict, to_message
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.errors import FieldFault, Mend
from niwashi.engine.play.drafts import check_draft
from niwashi.engine.play.timeline import CHANCE_SEAT
from niwashi.engine.position import timeline_of
from niwashi.engine.records.reader import unchecked_snapshot
from niwashi.server.common.requests import MAX_SNAPSHOT_BYTES, read_decks, read_position, read_source
from niwashi.server.common.resources import IN_PROCESS, Resources
from niwashi.v1 import common_pb2
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.common_pb2 import Snapshot

# Each mend holds the whole table, and gRPC clients refuse a reply of over 4 MiB.
_MAX_DRAFT_BYTES = MAX_SNAPSHOT_BYTES // 4
_STEP_OF_PATH = re.compile(r"\w+")


def check_position(request: pb.CheckPositionRequest, resources: Resources = IN_PROCESS) -> pb.CheckPositionResponse:
    sent = request.position
    if sent.HasField("snapshot"):
        return _checked(sent.snapshot, read_decks(sent.decks, resources))
    try:
        return _possible(read_position(sent, resources))
    except ServiceError:
        snapshot = _snapshot_spelt(sent)
        # A wrong line about something that the editor derives leaves no piece to blame, and must not vanish.
        if snapshot is None or not (reply := _checked(snapshot, read_decks(sent.decks, resources))).faults:
            raise
        return reply


def _checked(snapshot: Snapshot, decks: str | bytes | None) -> pb.CheckPositionResponse:
    check_size(snapshot, _MAX_DRAFT_BYTES, "position.snapshot")
    with blaming("position.snapshot", decks="position.decks"):
        draft = check_draft(to_dict(snapshot), decks)
    if draft.position:
        return _possible(draft.position)
    table = to_message(Snapshot, draft.snapshot)
    return pb.CheckPositionResponse(snapshot=table, faults=[_fault_message(table, fault) for fault in draft.faults])


def _snapshot_spelt(sent: common_pb2.Position) -> Snapshot | None:
    """None unless the record is a set-up or a snapshot, and all its words can be read."""
    with suppress(NiwashiError):
        if (data := unchecked_snapshot(read_source(sent, "record"))) is not None:
            return from_json(Snapshot, data)
    return None


def _possible(position: Position) -> pb.CheckPositionResponse:
    description = description_message(position, None, show_all=True, picker=True, setup=True)
    start, _, lines = position.to_record().partition("\n\n")
    events = [
        pb.RecordEvent(
            line=line,
            seat=0 if seat == CHANCE_SEAT else seat + 1,
            move=None if isinstance(event, str) else move_message(position.game, Move(position.game, event)),
        )
        for line, (seat, event) in zip(lines.splitlines(), timeline_of(position).events_by_seat(), strict=True)
    ]
    return pb.CheckPositionResponse(
        snapshot=description.snapshot, description=description, start=start.rstrip() + "\n", events=events
    )


def _fault_message(table: Snapshot, fault: FieldFault) -> pb.PositionFault:
    mend = pb.Mend(text=fault.mend.text, snapshot=_mended(table, fault.mend)) if fault.mend else None
    return pb.PositionFault(field=fault.field, message=fault.message, mend=mend)


def _mended(table: Snapshot, mend: Mend) -> Snapshot:
    *outer, last = _STEP_OF_PATH.findall(mend.field)
    holder: Any = (changed := deepcopy(table))
    for step in outer:
        holder = holder[int(step)] if step.isdecimal() else getattr(holder, step)
    if last.isdecimal():
        del holder[int(last)]
    else:
        holder.ClearField(last)
        holder.MergeFrom(to_message(type(holder), {last: mend.value}))
    return changed
