"""What every request and response passes through: a limit on the body, and the headers that browsers obey."""

from fastapi import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_BATCH_BODY, LARGEST_BODY = 16 * 2**20, 2**20


class Edge:
    def __init__(self, app: ASGIApp, origins: tuple[str, ...]) -> None:
        self._app = app
        ancestors = " ".join(origins) or "'none'"
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
            "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; "
            f"frame-ancestors {ancestors}"
        )
        common = [(b"x-content-type-options", b"nosniff")]
        self._api_headers = [*common, (b"cache-control", b"no-store")]
        self._page_headers = [
            *common,
            # Checked each time, so that an upgrade never mixes old files with new.
            (b"cache-control", b"no-cache"),
            (b"content-security-policy", policy.encode()),
            (b"referrer-policy", b"no-referrer"),
        ]

    async def __call__(self, connection: Scope, receive: Receive, send: Send) -> None:
        largest = LARGEST_BATCH_BODY if connection["path"] == "/api/decisions" else LARGEST_BODY
        declared = dict(connection["headers"]).get(b"content-length", b"0")
        size = 0

        async def counted() -> Message:
            nonlocal size
            if int(declared) <= largest:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= largest:
                    return message
            raise HTTPException(413, f"a body here may have {largest // 2**20} MiB at most")

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = self._api_headers if connection["path"].startswith("/api/") else self._page_headers
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        await self._app(connection, counted, with_headers)
