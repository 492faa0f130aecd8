"""What stands before every route: credentials, their rate, checks on input, and errors as plain JSON."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from db import AwayError, ConflictError, LogError, NotFoundError, Scope
from whybot.errors import UnavailableError, WhybotError
from whybot.home import Home
from whybot.http.edge import Edge
from whybot.http.rates import Rate
from whybot.settings import Settings

logger = logging.getLogger(__name__)

_STATUS: dict[type[Exception], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    WhybotError: 422,
    LogError: 503,
    UnavailableError: 503,
}
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def allow(*roles: str) -> Callable[[Request, _Bearer], Awaitable[Scope]]:
    async def check(request: Request, bearer: _Bearer) -> Scope:
        state = request.app.state
        scope: Scope | None = (
            await asyncio.to_thread(state.home.log.credentials.scope, bearer.credentials) if bearer else None
        )
        if scope is None:
            problem = (
                "this key or link is unknown, has expired or was revoked"
                if bearer
                else "send `Authorization: Bearer <key>`"
            )
            raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})
        await (state.subject_rate if scope.role == "subject" else state.key_rate).count(scope.credential)
        if scope.role not in roles:
            raise HTTPException(
                403, f"this needs the role {' or '.join(roles)}, and the credential is for {scope.role}"
            )
        return scope

    return check


async def _home(request: Request) -> Home:
    home: Home = request.app.state.home
    return home


Reader = Annotated[Scope, Depends(allow("staff", "subject"))]
Staff = Annotated[Scope, Depends(allow("staff"))]
Writer = Annotated[Scope, Depends(allow("ingest"))]
Monitor = Annotated[Scope, Depends(allow("metrics", "staff"))]
TheHome = Annotated[Home, Depends(_home)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Paging(Body):
    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(25, ge=1, le=200)


def install(app: FastAPI, settings: Settings) -> None:
    def plain(status: int) -> Callable[[Request, Exception], Awaitable[JSONResponse]]:
        async def handle(_: Request, error: Exception) -> JSONResponse:
            detail = _problems(error) if isinstance(error, RequestValidationError) else str(error)
            if isinstance(error, AwayError):
                # The cause can name the database's host and user.
                logger.error("%s", error)
                detail = "the decision log is not available just now, so I could not do that; try again in a moment"
            return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)

        return handle

    for error, status in {**_STATUS, RequestValidationError: 422}.items():
        app.add_exception_handler(error, plain(status))
    app.state.key_rate, app.state.subject_rate = Rate(settings.key_rate), Rate(settings.subject_rate)
    app.add_middleware(Edge, origins=settings.origins)


def _problems(error: RequestValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}" for one in error.errors()[:5])
