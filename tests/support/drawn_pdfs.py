"""PDFs written out operator by operator, for fonts and faults that reportlab will not produce."""


def font(name, *, flags=32, stem=80, unicode=None, width=500):
    """Describe a font that is not embedded. `unicode` maps characters to UTF-16 in hex."""
    return {"name": name, "flags": flags, "stem": stem, "unicode": unicode or {}, "width": width}


def drawn_pdf(content, *fonts):
    """Make a page from a content stream, in which the fonts are /F0, /F1 and so on."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "<< /Type /Pages /Kids [3 0 R] /Count 1 >>"]
    names = " ".join(f"/F{index} {5 + 2 * index} 0 R" for index in range(len(fonts)))
    objects += [
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R "
        f"/Resources << /Font << {names} >> >> >>",
        _stream(content),
    ]
    for each in fonts:
        objects += [_font(each, len(objects) + 2), _unicode_map(each["unicode"])]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, source in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode("latin-1")


def _stream(data):
    return f"<< /Length {len(data)} >>\nstream\n{data}\nendstream"


def _font(spec, map_number):
    widths = (250 if chr(code) in " fijlrt.,()" else spec["width"] for code in range(256))
    return (
        f"<< /Type /Font /Subtype /Type1 /BaseFont /{spec['name']} /Encoding /WinAnsiEncoding "
        f"/FirstChar 0 /LastChar 255 /Widths [{' '.join(map(str, widths))}] "
        f"/ToUnicode {map_number} 0 R /FontDescriptor << /Type /FontDescriptor "
        f"/FontName /{spec['name']} /Flags {spec['flags']} /StemV {spec['stem']} /ItalicAngle 0 "
        "/Ascent 750 /Descent -250 /CapHeight 700 /FontBBox [0 -250 1000 750] >> >>"
    )


def _unicode_map(mapping):
    pairs = "\n".join(f"<{ord(code):02X}> <{value}>" for code, value in mapping.items())
    return _stream(
        "begincmap\n1 begincodespacerange\n<00> <FF>\nendcodespacerange\n"
        f"{len(mapping)} beginbfchar\n{pairs}\nendbfchar\nendcmap"
    )
