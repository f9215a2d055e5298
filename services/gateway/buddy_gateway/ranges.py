"""Serves a stored file whole or in part (RFC 9110), so that a player or a PDF viewer can seek."""

import re
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from buddy_gateway.problems import problem
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.media import StoredFile

_ONE_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)


async def serve(request: Request, blobs: Blobs, file: StoredFile) -> Response:
    size = await blobs.size(file.blob)
    # A blob is written once, under a name of its own.
    tag = f'"{file.blob.rpartition("/")[2]}"'
    headers = {
        "Accept-Ranges": "bytes",
        "Cache-Control": "private, no-cache",
        "Content-Disposition": f"inline; filename*=UTF-8''{quote(file.filename, safe='')}",
        "Cross-Origin-Resource-Policy": "same-origin",
        "ETag": tag,
        "X-Content-Type-Options": "nosniff",
    }
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    is_same_file = request.headers.get("if-range", tag) == tag
    part = _asked_for(request.headers.get("range", ""), size) if is_same_file else None
    start, end = part or (0, size)
    if part and start >= end:
        detail = f"The file has {size} bytes, and the range holds none of them."
        return problem(416, detail, {"Content-Range": f"bytes */{size}"})
    if part:
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
    headers["Content-Length"] = str(end - start)
    body = iter(()) if request.method == "HEAD" else blobs.read_slice(file.blob, start, end)
    return StreamingResponse(body, 206 if part else 200, headers, file.content_type)


def _asked_for(header: str, size: int) -> tuple[int, int] | None:
    """Give the slice. Several ranges, or a malformed one, are answered with the whole file."""
    found = _ONE_RANGE.fullmatch(header.strip())
    if not found or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return max(0, size - int(last)), size
    if last and int(last) < int(first):
        return None
    return int(first), min(size, int(last) + 1) if last else size
