"""Keep slow clients away from Django's threads, as nginx does for a site that has one in front.

gunicorn's threaded worker reads a request in the thread that will answer it, without a time limit, so a few stalled
phones take every thread. Its ASGI worker waits for all clients on one event loop. Django's own ASGI handler would open
a new database connection for each request, and asgiref's adapter runs all requests in one thread.
"""

import asyncio
import logging
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from recipes.formats.limits import FILE_MEGABYTES, MEGABYTE

LARGEST_REQUEST = (FILE_MEGABYTES + 8) * MEGABYTE  # just above an upload's limit, so that the form explains a refusal
IN_MEMORY = MEGABYTE  # a longer body goes to a temporary file
CHUNK = 64 * 1024  # bytes

Message = dict[str, Any]  # an ASGI scope or event


class BufferingAdapter:
    """This presents a WSGI application as an ASGI one. It gets whole requests, and never waits for a client to read."""

    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application, self._threads = application, ThreadPoolExecutor(threads)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        with ExitStack() as files:
            request = files.enter_context(SpooledTemporaryFile(IN_MEMORY))
            response = files.enter_context(SpooledTemporaryFile(IN_MEMORY))
            if refusal := await _receive_body(scope, receive, request):
                head = _head(refusal, [("Connection", "close")])
            else:
                work = Future[Message]()
                work.set_running_or_notify_cancel()
                self._threads.submit(self._respond, _environ(scope, request), response, work)
                try:
                    head = await asyncio.shield(asyncio.wrap_future(work))
                except BaseException:  # The client has left or the site stops, but the thread may still use both files.
                    in_use = files.pop_all()
                    work.add_done_callback(lambda _: in_use.close())
                    raise
            await send(head)
            await _send_body(send, response, 0 if scope["method"] == "HEAD" else response.tell())

    def _respond(self, environ: WSGIEnvironment, body: IO[bytes], work: Future[Message]) -> None:
        """Run the application, write its response's body to `body`, and resolve `work` with the starting event.

        The response is closed only afterwards, so the client does not wait for what the site does at that point.
        """
        head: Message = {}

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
            head.update(_head(int(status[:3]), headers))
            return body.write

        try:
            with ExitStack() as afterwards:
                chunks = self._application(environ, start_response)
                if hasattr(chunks, "close"):
                    afterwards.callback(chunks.close)
                for chunk in chunks:
                    body.write(chunk)
                work.set_result(head)
        except Exception as problem:
            if work.done():
                logging.getLogger(__name__).exception("Closing a response failed.")
            else:
                work.set_exception(problem)


async def _receive_body(scope: Message, receive: Any, body: IO[bytes]) -> HTTPStatus | None:
    """Write the request's body to `body`. Return the status that refuses it if it is too large or never completed."""
    announced = int(dict(scope["headers"]).get(b"content-length", 0))
    while max(announced, body.tell()) <= LARGEST_REQUEST:
        event = await receive()
        if event["type"] == "http.disconnect":
            return HTTPStatus.REQUEST_TIMEOUT
        body.write(event.get("body", b""))
        if not event.get("more_body"):
            return None
    return HTTPStatus.REQUEST_ENTITY_TOO_LARGE


async def _send_body(send: Any, body: IO[bytes], size: int) -> None:
    body.seek(0)
    while size - body.tell() > CHUNK:
        await send({"type": "http.response.body", "body": body.read(CHUNK), "more_body": True})
    await send({"type": "http.response.body", "body": body.read(size - body.tell())})


def _head(status: int, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": int(status), "headers": encoded}


def _environ(scope: Message, body: IO[bytes]) -> WSGIEnvironment:
    """Return the environment of PEP 3333 for a request whose body has just been written to `body`."""
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # X_Forwarded_For must not pass for X-Forwarded-For
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    content_type, length = environ.pop("HTTP_CONTENT_TYPE", ""), body.tell()
    environ.pop("HTTP_CONTENT_LENGTH", None)
    body.seek(0)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": content_type,
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
