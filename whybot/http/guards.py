"""What stands before every route: credentials, the size of a body, and errors as plain JSON."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.types import ASGIApp, Message, Receive, Send
from starlette.types import Scope as Connection

from db import ConflictError, LogError, NotFoundError, Scope
from whybot.errors import UnavailableError, WhybotError

LARGEST_BODY = 16 * 2**20

_STATUS: dict[type[Exception], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    WhybotError: 422,
    LogError: 503,
    UnavailableError: 503,
}
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def allow(*roles: str) -> Callable[[Request, _Bearer], Scope]:
    def check(request: Request, bearer: _Bearer) -> Scope:
        scope: Scope | None = request.app.state.home.log.credentials.scope(bearer.credentials) if bearer else None
        if scope is None:
            problem = "this key or link is unknown, or has expired" if bearer else "send `Authorization: Bearer <key>`"
            raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})
        if scope.role not in roles:
            raise HTTPException(
                403, f"this needs the role {' or '.join(roles)}, and the credential is for {scope.role}"
            )
        return scope

    return check


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, connection: Connection, receive: Receive, send: Send) -> None:
        declared = dict(connection.get("headers", ())).get(b"content-length", b"0")
        size = 0

        async def counted() -> Message:
            nonlocal size
            if int(declared) <= LARGEST_BODY:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= LARGEST_BODY:
                    return message
            raise HTTPException(413, f"a body may have {LARGEST_BODY // 2**20} MiB at most")

        await self._app(connection, counted, send)


def install(app: FastAPI) -> None:
    def plain(status: int) -> Callable[[Request, Exception], Awaitable[JSONResponse]]:
        async def handle(_: Request, error: Exception) -> JSONResponse:
            detail = _problems(error) if isinstance(error, RequestValidationError) else str(error)
            return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)

        return handle

    for error, status in {**_STATUS, RequestValidationError: 422}.items():
        app.add_exception_handler(error, plain(status))
    app.add_middleware(BodyLimit)


def _problems(error: RequestValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}" for one in error.errors()[:5])
