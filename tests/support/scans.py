"""Turn pages of a PDF into pictures of themselves, as a scanner would."""

import io
import os
import shutil

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageFilter


def scanned(pdf, pages=None, *, dpi=150, tilt=0, blur=0, quality=75):
    """`pages` are numbered from 1, and are by default all. `tilt` is in degrees."""
    source, result = pdfium.PdfDocument(pdf), pdfium.PdfDocument.new()
    for index, page in enumerate(source):
        if pages is not None and index + 1 not in pages:
            result.import_pages(source, [index])
            continue
        picture = page.render(scale=dpi / 72, grayscale=True).to_pil()
        picture = picture.rotate(tilt, Image.BICUBIC, expand=tilt % 90 == 0, fillcolor=255)
        picture.filter(ImageFilter.GaussianBlur(blur)).save(
            jpeg := io.BytesIO(), "JPEG", quality=quality
        )
        image = pdfium.PdfImage.new(result)
        image.load_jpeg(jpeg, inline=True)
        width, height = (72 * side / dpi for side in picture.size)
        image.set_matrix(pdfium.PdfMatrix().scale(width, height))
        copy = result.new_page(width, height)
        copy.insert_obj(image)
        copy.gen_content()
    result.save(file := io.BytesIO())
    return file.getvalue()


def require_tesseract():
    if not shutil.which("tesseract"):
        assert not os.environ.get("CI"), "CI must have Tesseract."
        pytest.skip("This needs Tesseract.")
