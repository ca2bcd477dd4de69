"""The application behind `woe serve`."""

import ipaddress
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from woe.extractors.pipeline import extract
from woe.knowledge.store import Store
from woe.text.errors import InputError, MissingExtraError, WoeError

try:
    import uvicorn
    from starlette.applications import Starlette
    from starlette.concurrency import run_in_threadpool
    from starlette.middleware import Middleware
    from starlette.middleware.trustedhost import TrustedHostMiddleware
    from starlette.requests import Request
    from starlette.responses import FileResponse, Response
    from starlette.routing import Mount, Route
    from starlette.staticfiles import StaticFiles
except ImportError as error:
    raise MissingExtraError("woe serve", "web") from error

STATIC = Path(__file__).with_name("static")
MAX_RESULTS, MAX_EVIDENCE, MAX_BODY = 1000, 100, 200_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def serve(path: Path, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted, having announced the address."""
    with Store(path) as store:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError as error:
            raise InputError(f"Cannot listen at {host}, port {port}: {error.strerror}.") from error
        address, port = listener.getsockname()[:2]
        shown = f"[{address}]" if ":" in address else address
        is_local = ipaddress.ip_address(address).is_loopback
        app = make_app(store, ["localhost", shown] if is_local else ["*"])
        store.ask("What is it?")  # the first question would wait for the tagger to load
        announce(f"http://{shown}:{port}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def make_app(store: Store, hosts: list[str]) -> Starlette:
    """Return the application. Checking `hosts` keeps other sites' pages from reading the store."""

    def query(request: Request) -> Response:
        given = request.query_params
        parts = (given.get(name) for name in ("arg1", "rel", "arg2"))
        plain, concrete = (given.get(name) in ("1", "true") for name in ("plain", "concrete"))
        sizes = _sizes(request)
        return _json(
            store.query(*parts, entity=given.get("entity"), plain=plain, concrete=concrete, **sizes)
        )

    def ask(request: Request) -> Response:
        return _json(store.ask(request.query_params.get("q", ""), **_sizes(request)))

    def relations(request: Request) -> Response:
        given = request.query_params
        limit = _sizes(request)["limit"]
        return _json(store.class_relations(given.getlist("name"), given.get("class"), limit))

    def fact(request: Request) -> Response:
        return _json(store.fact(request.path_params["id"], _sizes(request)["evidence"]))

    def page(name: str) -> Callable[[Request], Response]:
        return lambda _: FileResponse(STATIC / name, headers=_HEADERS)

    routes = [
        Route("/", page("index.html")),
        Route("/extract", page("extract.html")),
        Route("/api/query", query),
        Route("/api/ask", ask),
        Route("/api/relations", relations),
        Route("/api/facts/{id:int}", fact),
        Route("/api/extract", _extract, methods=["POST"]),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers={WoeError: _refuse},
    )


async def _extract(request: Request) -> Response:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            return _json({"error": f"A request may have {MAX_BODY:,} bytes."}, 413)
    try:
        given = orjson.loads(body)
        text, shape = given["text"], given.get("shape", "triples")
        "".join([text, shape])
    except (ValueError, LookupError, TypeError):
        raise InputError('Send JSON such as {"text": "Dan was born in Berkeley."}.') from None
    return _json(await run_in_threadpool(extract, text, shape=shape))


def _sizes(request: Request) -> dict[str, Any]:
    sizes = {}
    for name, default, most in (("limit", 20, MAX_RESULTS), ("evidence", 3, MAX_EVIDENCE)):
        given = request.query_params.get(name, str(default))
        if not (given.isdecimal() and len(given) < 9 and int(given) <= most):
            raise InputError(f"{name} must be a whole number up to {most}.")
        sizes[name] = int(given)
    return sizes


def _json(content: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, _HEADERS, "application/json")


def _refuse(request: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
