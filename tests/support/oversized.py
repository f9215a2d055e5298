"""Small files that ask for far too much."""

import io
import struct
import zipfile
import zlib

from tests.support.documents import docx_parts, epub_parts, make_docx, web_page


def swollen(parts, name, filling, megabytes):
    """Pack the parts, with the one that is named made of `filling`, over and over."""
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for each, content in parts.items():
            if each != name:
                archive.writestr(each, content)
        with archive.open(name, "w") as part:
            for _ in range(megabytes):
                part.write(filling * (1_000_000 // len(filling)))
    return file.getvalue()


def swollen_epub(filling, megabytes):
    return swollen(epub_parts({"1.xhtml": ""}), "OPS/text/1.xhtml", filling, megabytes)


def swollen_docx(filling, megabytes):
    return swollen(docx_parts(""), "word/document.xml", filling, megabytes)


def claiming(archive, size):
    """Make an archive's directory give another size for its last part."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def deep_page(depth):
    return web_page("<div>" * depth + "Deep.").encode()


def deep_docx(depth):
    return make_docx("<w:sdt>" * depth + "</w:sdt>" * depth)


def pdf_of(objects):
    """PDFium rebuilds the table of objects that this leaves out."""
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, start=2))
    catalogue = b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog /Pages 2 0 R >>\nendobj\n"
    return catalogue + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


def long_pdf(pages):
    tree = b"<< /Type /Pages /Count %d /Kids [%s] >>" % (pages, b"3 0 R " * pages)
    return pdf_of([tree, b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] >>"])


def one_page_pdf(content, *, side=600, picture_side=1):
    def stream(facts, data):
        data = zlib.compress(data, 1)
        head = b"<< %s /Filter /FlateDecode /Length %d >>" % (facts, len(data))
        return b"%s\nstream\n%s\nendstream" % (head, data)

    picture = b"/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 1 /Width %d /Height %d"
    return pdf_of(
        [
            b"<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R " % (side, side)
            + b"/Resources << /XObject << /I 5 0 R >> >> >>",
            stream(b"", content),
            stream(picture % (picture_side, picture_side), b"\xff" * 1000),
        ]
    )


def picture_pdf(side=600, picture_side=1):
    content = b"%d 0 0 %d 0 0 cm /I Do" % (side, side)
    return one_page_pdf(content, side=side, picture_side=picture_side)
