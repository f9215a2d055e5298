"""Tokens, and the web app's signing in."""

from fastapi import APIRouter, Request, Response

from buddy_gateway.access import credentials
from buddy_gateway.routes.parameters import Caller, Services
from buddy_shared.contracts import access
from buddy_shared.contracts.access import Grant, NewToken, Token, TokenName, Tokens

router = APIRouter(prefix="/api", tags=["access"])


@router.get("/access")
async def get_access(caller: Caller) -> Grant:
    """What the caller may do."""
    return caller


@router.post("/tokens", status_code=201)
async def create_token(bus: Services, grant: Grant, response: Response) -> NewToken:
    secret = access.new_secret()
    token = await bus.ask(access.AddToken(grant=grant, digest=access.digest_of(secret)))
    response.headers["Cache-Control"] = "no-store"
    return NewToken(**dict(token), token=secret)


@router.get("/tokens")
async def list_tokens(bus: Services) -> Tokens:
    return await bus.ask(access.ListTokens())


@router.delete("/tokens/{name}")
async def revoke_token(bus: Services, name: TokenName) -> Token:
    return await bus.ask(access.RevokeToken(name=name))


@router.post("/sign-in")
async def sign_in(request: Request, response: Response, caller: Caller) -> Grant:
    """For the web app. Sets a cookie with which the browser can fetch files and recordings."""
    credentials.give_pass(request, response)
    return caller


@router.post("/sign-out", status_code=204)
async def sign_out(request: Request, response: Response) -> None:
    """For the web app. Removes that cookie."""
    credentials.take_pass(request, response)
