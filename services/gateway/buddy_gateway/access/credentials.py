"""Where a request carries its token.

The web app sends it as a header, as any client does. A player cannot, so files also open to a
cookie. A browser gives a cookie to every port of a host, so this one holds only the token's pass.
"""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from buddy_shared.contracts.access import pass_of

COOKIE_PATH = "/api/documents"


def bearer(request: HTTPConnection) -> str | None:
    """Any other scheme is a reverse proxy's own."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def file_pass(request: HTTPConnection) -> str | None:
    return request.cookies.get(_cookie(request))


def give_pass(request: HTTPConnection, response: Response) -> None:
    if secret := bearer(request):
        response.set_cookie(
            _cookie(request),
            pass_of(secret),
            path=COOKIE_PATH,
            secure=request.headers.get("origin", "").startswith("https:"),
            httponly=True,
            samesite="strict",
        )


def take_pass(request: HTTPConnection, response: Response) -> None:
    response.delete_cookie(_cookie(request), COOKIE_PATH, httponly=True, samesite="strict")


def _cookie(request: HTTPConnection) -> str:
    """Each Buddy on a host has its own."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"buddy_pass_{port}" if port.isdecimal() else "buddy_pass"
