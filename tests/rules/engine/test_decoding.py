import codecs
import io

import pytest

from rules.engine.decoding import decode_lines, decode_text

TEXT = "name=Zoë\r\nmotto=“déjà vu”\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["", "\x1a", "\0\0\0"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode_text((TEXT + ending).encode(encoding), strict=True) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_mark_is_known_by_its_line_breaks(encoding):
    assert decode_text("#設定\nA=b\n".encode(encoding)) == "#設定\nA=b\n"


@pytest.mark.parametrize("text", ["name\0,hp\nrat,3\n", "name,hp\0\n"])
def test_a_stray_zero_byte_does_not_make_a_file_utf16(text):
    assert decode_text(text.encode()) == text


def test_a_byte_order_mark_is_dropped_from_a_file_that_is_not_utf8_after_all():
    assert decode_text(codecs.BOM_UTF8 + "Zoë".encode("cp1252")) == "Zoë"


@pytest.mark.parametrize("data", [b"a\x81", "a".encode("utf-16") + b"\x41"])
def test_a_byte_that_is_not_text_is_marked_or_raises(data):
    assert decode_text(data) == "a\ufffd"
    with pytest.raises(UnicodeDecodeError):
        decode_text(data, strict=True)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_piped_lines_read_the_same_however_they_were_saved(encoding):
    lines = decode_lines(io.BytesIO(TEXT.encode(encoding)))
    assert list(filter(None, lines)) == ["name=Zoë", "motto=“déjà vu”"]


def test_joined_files_may_differ_in_encoding():
    raw = ["Zoë\n".encode(encoding) for encoding in ("utf-8", "cp1252", "utf-8-sig")]
    assert list(decode_lines(raw)) == ["Zoë"] * 3


def test_a_line_is_given_before_the_next_is_read():
    raw = iter([b"one\n", b"two\n"])
    assert next(decode_lines(raw)) == "one"
    assert list(raw) == [b"two\n"]


def test_an_empty_file_has_no_text_and_no_lines():
    assert decode_text(b"") == ""
    assert list(decode_lines([])) == []
