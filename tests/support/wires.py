"""What each provider's answers look like on the wire, plain and streamed."""

import json
import math

STOPS = {
    "openai": {"clean": "stop", "length": "length", "unknown": "eos_maybe", "filter": "content_filter"},
    "anthropic": {"clean": "end_turn", "length": "max_tokens", "unknown": "pause_turn", "filter": "refusal"},
    "gemini": {"clean": "STOP", "length": "MAX_TOKENS", "unknown": "MALFORMED_RESPONSE", "filter": "SAFETY"},
    "ollama": {"clean": "stop", "length": "length", "unknown": "unload", "filter": "content_filter"},
}
STOPS["openrouter"] = STOPS["openai"]


def error_body(wire, message, status=500):
    if wire == "ollama":
        return {"error": message}
    if wire == "anthropic":
        return {"type": "error", "error": {"type": "api_error", "message": message}}
    return {"error": {"message": message, "code": status}}


def plain(wire, reply, request):
    """The whole body of an answer that is not streamed."""
    if reply.stop == "error":
        return error_body(wire, "The upstream model fell over.")
    stop = STOPS[wire].get(reply.stop)
    if wire == "anthropic":
        return _anthropic_message(reply, request, stop)
    if wire == "gemini":
        return _gemini(reply.content, stop, reply.usage)
    if wire == "ollama":
        return _ollama(reply.content, True, stop, reply.usage)
    choice = {"index": 0, "message": {"role": "assistant", "content": reply.content}, **_finish(wire, reply, stop)}
    if reply.logprobs and request.get("logprobs"):
        top = [{"token": token, "logprob": math.log(p), "bytes": None} for token, p in reply.logprobs.items()]
        choice["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
    return _openai("chat.completion", [choice], reply.usage)


def streamed(wire, reply, request):
    """The events of a streamed answer, as bytes."""
    content = reply.content or ""
    pieces = [content[start : start + reply.chunk] for start in range(0, len(content), reply.chunk)]
    stop = STOPS[wire].get(reply.stop)
    if wire == "anthropic":
        start, end = _anthropic_events(reply, request, pieces, stop)
    elif wire == "gemini":
        start, end = [_gemini(piece, None, None) for piece in pieces], [_gemini("", stop, reply.usage)]
    elif wire == "ollama":
        start, end = [_ollama(piece, False, None, None) for piece in pieces], [_ollama("", True, stop, reply.usage)]
    else:
        kind = "chat.completion.chunk"
        start = [_openai(kind, [{"index": 0, "delta": {"content": piece}}], None) for piece in pieces]
        end = [_openai(kind, [{"index": 0, "delta": {}, **_finish(wire, reply, stop)}], None)]
        end += [_openai(kind, [], reply.usage)] if reply.usage else []
        end.append("[DONE]")
    if reply.stop == "error":
        end = [error_body(wire, "The upstream model fell over.")]
    return [event_bytes(wire, event) for event in start + ([] if reply.cut else end)]


def event_bytes(wire, event):
    data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
    if wire == "ollama":
        return f"{data}\n".encode()
    name = f"event: {event['type']}\n" if wire == "anthropic" else ""
    return f"{name}data: {data}\n\n".encode()


def system_one(reply, request):
    answers = reply.answers
    if answers is None:
        answers = {name: _good_answer(question) for name, question in request["questions"].items()}
    input_tokens, output_tokens = reply.usage or (0, 0)
    usage = {"input_tokens": input_tokens, "output_tokens": output_tokens}
    return {"model": request["model"], "answers": answers, "usage": usage}


def _good_answer(question):
    if question["type"] == "noul":
        return {"type": "noul", "noul": 0.1}
    criteria = question["criteria"]
    options = list(criteria) if question["type"] == "choice" else [str(level) for level in range(len(criteria))]
    rest = len(options) - 1
    probabilities = dict.fromkeys(options[1:], 0.1 / rest) | {options[0]: 0.9 if rest else 1.0}
    answer = {"type": question["type"], "confidence": 0.9 - 0.1 / rest if rest else 1.0, "probabilities": probabilities}
    if question["type"] == "choice":
        return answer | {"choice": options[0]}
    score = sum(int(level) * p for level, p in probabilities.items())
    return answer | {"score": score, "legend": dict(zip(options, criteria, strict=True))}


def _finish(wire, reply, stop):
    native = {"native_finish_reason": reply.native_stop or stop} if wire == "openrouter" else {}
    return {"finish_reason": stop, **native}


def _openai(kind, choices, usage):
    body = {"id": "chatcmpl-1", "object": kind, "created": 1, "model": "stand-in", "choices": choices}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return body


def _gemini(text, stop, usage):
    candidate = {"index": 0, "content": {"role": "model", "parts": [] if text is None else [{"text": text}]}}
    body = {"candidates": [candidate | ({"finishReason": stop} if stop else {})]}
    if usage:
        counts = {"promptTokenCount": usage[0], "candidatesTokenCount": usage[1], "totalTokenCount": sum(usage)}
        body["usageMetadata"] = counts
    return body


def _ollama(text, done, stop, usage):
    message = {"role": "assistant", "content": text or ""}
    body = {"model": "stand-in", "created_at": "2026-01-01T00:00:00Z", "message": message, "done": done}
    body |= {"done_reason": stop} if stop else {}
    return body | ({"prompt_eval_count": usage[0], "eval_count": usage[1]} if usage else {})


def _anthropic_message(reply, request, stop):
    """Like the real one, it answers a forced tool with a call of that tool."""
    blocks = [] if reply.content is None else [{"type": "text", "text": reply.content}]
    if tool := _forced_tool(reply, request):
        blocks = [tool | {"input": json.loads(reply.content)}]
        stop = "tool_use" if stop == "end_turn" else stop
    body = {"id": "msg_1", "type": "message", "role": "assistant", "model": "stand-in", "content": blocks}
    usage = {"usage": {"input_tokens": reply.usage[0], "output_tokens": reply.usage[1]}} if reply.usage else {}
    return body | {"stop_reason": stop, "stop_sequence": None} | usage


def _anthropic_events(reply, request, pieces, stop):
    message = _anthropic_message(reply, request, stop)
    tool = _forced_tool(reply, request)
    deltas = [
        {"type": "input_json_delta", "partial_json": piece} if tool else {"type": "text_delta", "text": piece}
        for piece in pieces
    ]
    first = {"usage": {"input_tokens": reply.usage[0], "output_tokens": 1}} if reply.usage else {}
    last = {"usage": {"output_tokens": reply.usage[1]}} if reply.usage else {}
    start = [
        {"type": "message_start", "message": message | {"content": [], "stop_reason": None} | first},
        {"type": "content_block_start", "index": 0, "content_block": tool or {"type": "text", "text": ""}},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
    ]
    end = [
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": message["stop_reason"]}} | last,
        {"type": "message_stop"},
    ]
    return start, end


def _forced_tool(reply, request):
    if not request.get("tools") or not (reply.content or "").startswith("{") or not reply.content.endswith("}"):
        return None
    return {"type": "tool_use", "id": "toolu_1", "name": request["tools"][0]["name"], "input": {}}
