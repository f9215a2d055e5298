"""Small web pages, EPUBs and Word documents, written out as their makers write them."""

import io
import zipfile
from urllib.parse import quote

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
_CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
)
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            packing = zipfile.ZIP_STORED if name == "mimetype" else method
            archive.writestr(zipfile.ZipInfo(name), content, packing)
    return file.getvalue()


def web_page(body, head=""):
    return f"<!DOCTYPE html>\n<html><head>{head}</head>\n<body>{body}</body></html>\n"


def epub_parts(chapters, contents=(), *, version=3, css=""):
    """`chapters` maps file names to bodies. An entry is (title, link, *its own entries)."""
    items = [
        f'<item id="c{at}" href="text/{quote(name)}" media-type="application/xhtml+xml"/>'
        for at, name in enumerate(chapters)
    ]
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": _CONTAINER,
        "OPS/book.css": css,
    }
    if version == 3:
        items.append('<item id="n" href="nav.xhtml" properties="nav"/>')
        parts["OPS/nav.xhtml"] = _xhtml(f'<nav epub:type="toc">{_nav(contents)}</nav>')
    else:
        items.append('<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/>')
        parts["OPS/toc.ncx"] = f"<ncx><navMap>{_ncx(contents)}</navMap></ncx>"
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    parts["OPS/book.opf"] = (
        f'<package xmlns="http://www.idpf.org/2007/opf" version="{version}.0">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>The Sea</dc:title>'
        f"</metadata><manifest>{''.join(reversed(items))}</manifest><spine>{spine}</spine></package>"
    )
    return parts | {f"OPS/text/{name}": _xhtml(body) for name, body in sorted(chapters.items())}


def make_epub(chapters, contents=(), **options):
    return zipped(epub_parts(chapters, contents, **options))


def _xhtml(body):
    return (
        '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml"><head>'
        f'<title/><link rel="stylesheet" href="../book.css"/></head><body>{body}</body></html>'
    )


def _nav(entries):
    links = (
        f'<li><a href="text/{to}">{title}</a>{_nav(rest)}</li>' for title, to, *rest in entries
    )
    return f"<ol>{''.join(links)}</ol>" if entries else ""


def _ncx(entries):
    return "".join(
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="text/{to}"/>'
        f"{_ncx(rest)}</navPoint>"
        for title, to, *rest in entries
    )


def docx_parts(body, **related):
    """`related` has the insides of the parts `styles`, `numbering`, `footnotes` and `endnotes`."""

    def links(targets):
        each = (f'<Relationship Type="{_RELATION}/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    return {
        "_rels/.rels": links({"officeDocument": "word/document.xml"}),
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": links({name: f"{name}.xml" for name in related}),
        **{f"word/{k}.xml": f"<w:{k} {WORD}>{inside}</w:{k}>" for k, inside in related.items()},
    }


def make_docx(body, **related):
    return zipped(docx_parts(body, **related))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*pieces, style=None, properties=""):
    """A piece is markup, or plain words."""
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    inside = "".join(each if each.startswith("<") else run(each) for each in pieces)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{inside}</w:p>"
