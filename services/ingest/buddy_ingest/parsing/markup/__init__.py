"""What HTML, EPUB and DOCX have in common, and the reading of HTML."""
