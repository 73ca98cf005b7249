"""The adapter gives a WSGI application whole requests, as a WSGI server would."""

import asyncio
from queue import Queue
from threading import Event
from wsgiref.validate import validator

from zhiwei.serving import buffering
from zhiwei.serving.buffering import BufferingAdapter

SCOPE = {
    "type": "http",
    "method": "POST",
    "scheme": "http",
    "http_version": "1.1",
    "raw_path": b"/%E8%8F%9C/",
    "query_string": b"q=%E8%8F%9C",
    "headers": [(b"x-forwarded-for", b"10.0.0.1"), (b"x_forwarded_for", b"forged"), (b"x-forwarded-for", b"10.0.0.2")],
    "client": ("127.0.0.1", 5000),
    "server": ("127.0.0.1", 8000),
}


def exchange(*events):
    """Return the environments that an echoing application saw, and the status and body that the client got."""
    seen, sent, waiting = [], [], list(events)

    def echo(environ, start_response):
        seen.append(environ)
        start_response("201 Created", [("Content-Type", "text/plain")])
        return [b"got ", environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    async def receive():
        return waiting.pop(0)

    async def send(event):
        sent.append(event)

    asyncio.run(BufferingAdapter(validator(echo), threads=1)(SCOPE, receive, send))
    assert not sent[-1].get("more_body")
    return seen, sent[0]["status"], b"".join(event["body"] for event in sent[1:])


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def test_a_long_body_arrives_whole_in_both_directions():
    long = bytes(range(256)) * 5000
    (environ,), status, body = exchange(part(long), part(b"end", more=False))
    assert (status, body) == (201, b"got " + long + b"end")
    assert environ["PATH_INFO"].encode("latin-1").decode() == "/菜/"
    assert environ["HTTP_X_FORWARDED_FOR"] == "10.0.0.1,10.0.0.2"


def test_a_request_that_is_cut_short_never_reaches_the_application():
    assert exchange(part(b"note=half"), {"type": "http.disconnect"}) == ([], 408, b"")


def test_a_body_of_no_stated_length_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(buffering, "LARGEST_REQUEST", 10)
    assert exchange(part(b"123456"), part(b"123456")) == ([], 413, b"")


def test_a_request_that_is_cancelled_twice_keeps_its_body():
    """gunicorn cancels a request when its client leaves, and again when the site stops."""
    cancelled, bodies = Event(), Queue()

    def late_reader(environ, start_response):
        cancelled.wait()
        bodies.put("closed" if environ["wsgi.input"].closed else environ["wsgi.input"].read())
        start_response("200 OK", [])
        return []

    async def receive():
        return part(b"rating=5", more=False)

    async def cancel_twice():
        request = asyncio.create_task(BufferingAdapter(late_reader, threads=1)(SCOPE, receive, None))
        for _ in range(2):
            await asyncio.sleep(0)
            request.cancel()
        await asyncio.wait([request])
        cancelled.set()

    asyncio.run(cancel_twice())
    assert bodies.get() == b"rating=5"


def test_the_client_does_not_wait_for_the_response_to_be_closed():
    answered, closed_after_answer = Event(), Queue()

    class Response(list):
        def close(self):
            closed_after_answer.put(answered.wait(30))

    def application(environ, start_response):
        start_response("200 OK", [])
        return Response([b"done"])

    async def receive():
        return part(b"", more=False)

    async def send(event):
        answered.set()

    asyncio.run(BufferingAdapter(application, threads=1)(SCOPE, receive, send))
    assert closed_after_answer.get()
