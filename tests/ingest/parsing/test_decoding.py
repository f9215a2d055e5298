import random

import pytest

from buddy_shared.errors import InvalidError
from tests.support.parsed import parse

FRENCH = "Marées\n======\n\nÀ Brest, la marée du matin a été très forte, où qu'on aille.\n"
CHINESE = "潮汐\n====\n\n潮汐是海水在月球和太阳的引力作用下产生的周期性涨落现象，每天发生两次。\n"
RUSSIAN = "Приливы\n=======\n\nВода в море поднимается и опускается два раза в день.\n"


@pytest.mark.parametrize("filename", ["tides.txt", "tides.md"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, each) for each in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"]),
        ("It’s a “spring” tide – £5 to see.\n", "cp1252"),
        (CHINESE, "gb18030"),
        (CHINESE, "utf-16"),
        (RUSSIAN, "cp1251"),
    ],
    ids=lambda value: value[:9],
)
def test_text_reads_the_same_however_it_was_saved(text, encoding, line_end, filename):
    saved = text.replace("\n", line_end).encode(encoding)
    assert parse(saved, filename).pages == parse(text, filename).pages


def test_a_guessed_encoding_is_named_in_a_warning():
    assert "gb18030" in parse(CHINESE.encode("gb18030"), "a.txt").warnings[0]


def test_one_bad_byte_costs_one_character():
    book = parse(FRENCH.encode() + b"\xff", "a.txt")
    assert "a été très forte" in book.pages[0].text
    assert "1 in all" in book.warnings[0]


@pytest.mark.parametrize("text", ["The tide\0 is high.", "The \x1b[1;32mtide\x1b[0m is high."])
def test_stray_controls_and_terminal_colours_are_dropped(text):
    assert parse(text, "a.txt").pages[0].text == "The tide is high."


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b" \r\n\t\n", "only white space"),
        (b"\xef\xbb\xbf", "only white space"),
        (random.Random(1).randbytes(2000), "binary"),
        (bytes(2000), "binary"),
        (b"---\ntitle: Tides\n---\n", "no text"),
    ],
    ids=["spaces", "mark", "random", "zeros", "front matter"],
)
@pytest.mark.parametrize("filename", ["a.txt", "a.md"])
def test_a_file_with_nothing_to_read_says_why(data, reason, filename):
    with pytest.raises(InvalidError, match=reason):
        parse(data, filename)


@pytest.mark.parametrize(
    ("text", "encoding", "warnings"),
    [
        ("Včera večer jsme řešili nové věci.", "cp1250", 1),
        ("Dün akşam dağda bir ışık gördük.", "cp1254", 1),
        (FRENCH, "cp1252", 0),
    ],
    ids=["Czech", "Turkish", "French"],
)
def test_letters_that_fit_no_western_language_bring_a_warning(text, encoding, warnings):
    assert len(parse(text.encode(encoding), "a.txt").warnings) == warnings
