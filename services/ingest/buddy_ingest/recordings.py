"""What counts as a lecture's recording: a file that browsers play, or a link to one."""

import re
from urllib.parse import urlsplit

from buddy_shared.errors import InvalidError, UnsupportedError

LONGEST_LINK = 2000

# The type comes from the bytes alone. A name or a header could pass a web page off as a video.
_SIGNATURES = [
    (re.compile(pattern, re.DOTALL), content_type)
    for pattern, content_type in [
        (rb"....ftypM4[AB] ", "audio/mp4"),
        (rb"....ftypqt  ", "video/quicktime"),
        (rb"....ftyp(?!avi[fs]|hei[cxms]|hev[cx]|m[is]f1|crx )", "video/mp4"),
        (rb"\x1a\x45\xdf\xa3.{0,60}webm", "video/webm"),
        (rb"\x1a\x45\xdf\xa3", "video/x-matroska"),
        (rb"OggS\0.{0,400}\x80theora", "video/ogg"),
        (rb"OggS\0", "audio/ogg"),
        (rb"RIFF....WAVE", "audio/wav"),
        (rb"fLaC", "audio/flac"),
        (rb"\xff[\xf0\xf1\xf8\xf9]", "audio/aac"),
        (rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", "audio/mpeg"),
    ]
]


def recording_type(head: bytes) -> str:
    if not head:
        raise InvalidError("The recording is empty.")
    for signature, content_type in _SIGNATURES:
        if signature.match(head):
            return content_type
    raise UnsupportedError(
        "This is no video or audio that a browser plays. "
        "Convert it to MP4, MOV, WebM, Matroska, Ogg, MP3, AAC, FLAC or WAV."
    )


def checked_link(url: str) -> str:
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if not (is_web and url.isprintable()) or re.search(r'[\s<>"\\]', url):
        raise InvalidError("A link is a whole http:// or https:// address, with no spaces in it.")
    if "@" in parts.netloc:
        raise InvalidError("Take the user name and password out of the link.")
    if len(url) > LONGEST_LINK:
        raise InvalidError(f"The link is over {LONGEST_LINK} characters. Use a shorter one.")
    return url
