"""Serves the built web app, under a policy that lets it load and run nothing but its own files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from buddy_shared.errors import UnavailableError

BUILT = Path(__file__).with_name("web")

POLICY = "; ".join(
    (
        "default-src 'none'",
        # pdf.js decodes some images in WebAssembly.
        "script-src 'self' 'wasm-unsafe-eval'",
        # The hash is of nothing at all: markmap adds an empty style element.
        "style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='",
        "connect-src 'self'",
        "font-src 'self'",
        "img-src 'self'",
        "media-src 'self'",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    )
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# The name of each file in this folder changes with its content.
HASHED = "assets/"


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        keep = "max-age=31536000, immutable" if path.startswith(HASHED) else "no-cache"
        response.headers.update({**HEADERS, "Cache-Control": keep})
        return response


def install(api: FastAPI, folder: Path = BUILT) -> None:
    # Some systems' tables lack this, and a browser refuses a module of any other type.
    mimetypes.add_type("text/javascript", ".mjs")
    files = _Files(directory=folder, check_dir=False)
    api.mount("/app", files)

    @api.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def index(request: Request) -> Response:
        if not (folder / "index.html").is_file():
            raise UnavailableError("The web app has not been built. Run `make setup`.")
        return await files.get_response("index.html", request.scope)
