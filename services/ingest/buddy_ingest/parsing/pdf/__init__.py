"""Read a PDF: from runs of glyphs to lines, blocks, pages and sections."""
