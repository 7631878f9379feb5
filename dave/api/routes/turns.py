"""The turn, plain or streamed."""

from contextlib import aclosing

from fastapi import Request, Response

from dave.api.routing import Caller, Running, signed_in_router
from dave.api.streaming import EventStream, while_connected
from dave.turn import Answer, Trace, TurnRequest, run_turn, take_turn

router = signed_in_router("turns")

_EVENTS = {"description": "The answer.", "content": {EventStream.media_type: {"schema": {"type": "string"}}}}


@router.post("/campaigns/{campaign_id}/turns", response_model=Answer, responses={200: _EVENTS})
async def create_turn(
    request: Request, runtime: Running, account: Caller, campaign_id: str, turn: TurnRequest
) -> Answer | Response:
    """Ask the character for its next line. Hanging up cancels the call.

    With `Accept: text/event-stream`, the answer is `sentence` events, then `done` with the plain body or `error` with
    a problem. A refusal before the call is a plain HTTP error either way.
    """

    async def produce(stream: EventStream) -> None:
        trace = Trace(on_admitted=stream.open)
        async with aclosing(run_turn(runtime, account, campaign_id, turn, stream=True, trace=trace)) as events:
            async for event in events:
                stream.emit("done" if isinstance(event, Answer) else "sentence", event)

    if EventStream.media_type in request.headers.get("accept", ""):
        return EventStream(produce)
    async with while_connected(request.receive):
        return await take_turn(runtime, account, campaign_id, turn)
