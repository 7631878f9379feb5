"""The checks that come before every endpoint, in their stated order: auth, size, validation."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Generic, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict

from dave.accounts import Account
from dave.api.auth import authenticate
from dave.api.body import JsonRequest
from dave.errors import Problem
from dave.runtime import Runtime

Item = TypeVar("Item")


class Body(BaseModel):
    """A request's body. A misspelt field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


class Listing(BaseModel, Generic[Item]):
    items: list[Item]


class PublicRoute(APIRoute):
    """FastAPI reads and parses a body before it runs any dependency, so the checks that go first stand here."""

    async def admit(self, request: Request) -> None:
        pass

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        validate_and_answer = super().get_route_handler()

        async def handle(incoming: Request) -> Response:
            request = JsonRequest(incoming.scope, incoming.receive)
            await self.admit(request)
            await request.load()
            if "\0" in request.scope["path"]:
                raise Problem("invalid_request", "The address holds a NUL character.")
            return await validate_and_answer(request)

        return handle


class SignedInRoute(PublicRoute):
    async def admit(self, request: Request) -> None:
        request.state.account = await authenticate(request)


def public_router(tag: str) -> APIRouter:
    return APIRouter(route_class=PublicRoute, tags=[tag])


def signed_in_router(tag: str, prefix: str = "/v1") -> APIRouter:
    return APIRouter(route_class=SignedInRoute, tags=[tag], prefix=prefix)


# These are async only because FastAPI would run a plain function in its thread pool.
async def _runtime(request: Request) -> Any:
    return request.app.state.runtime


async def _caller(request: Request) -> Any:
    return request.state.account


Running = Annotated[Runtime, Depends(_runtime)]
Caller = Annotated[Account, Depends(_caller)]


def download(content: bytes | str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/json", headers=headers)
