import csv
import io

import pytest

from rules.engine import Refusal, packs

COLUMNS = ("name", "size", "tags")
CLEAN = 'name,size,tags\nCafé Troll,12,"big, slow"\nImp,3,\n'
CELLS = [{"name": "Café Troll", "size": "12", "tags": "big, slow"}, {"name": "Imp", "size": "3", "tags": ""}]


def read(data):
    return packs.read_rows(data.encode() if isinstance(data, str) else data, COLUMNS, ["name"])


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read(data)
    return str(caught.value)


SAVED_AS = {
    "clean": CLEAN,
    "a BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16": CLEAN.encode("utf-16-be"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": "name;size;tags\nCafé Troll;12;big, slow\nImp;3;\n",
    "tabs": "name\tsize\ttags\nCafé Troll\t12\tbig, slow\nImp\t3\t\n",
    "a separator line": "sep=,\n" + CLEAN,
    "other header case": CLEAN.replace("name,size", " NAME ,Size"),
    "a title": "Our cards, by name\n,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\nImp", "\n\n,,\n  \nImp") + ",,\n",
    "the header again": CLEAN.replace("\nImp", "\nname,size,tags\nImp"),
    "a comment": CLEAN.replace("\nImp", "\n# small ones\nImp"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "stray controls": CLEAN.replace("Imp", "\x1b[32mImp\x1b[0m\0").replace(" T", "\xa0T"),
    "a line break in a cell": CLEAN.replace("Café Troll", '"Café\nTroll"'),
    "other columns": 'owner,tags,size,name\nann,"big, slow",12,Café Troll\nbo,,3,Imp\n',
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert [row.cells for row in read(data)] == CELLS


@pytest.mark.parametrize("typed", ["12", "+12", "12.0", "12,00", "1.2E+01", "１２"])
def test_a_whole_number_may_be_spelt_as_a_spreadsheet_does(typed):
    assert packs.Row(2, {"size": typed}).whole("size", 1, 20) == 12


@pytest.mark.parametrize(
    "typed", ["12.5", "1.000", "1,000", "21", "0", "NaN", "inf", "1e99", "about 3", "#REF!"]
)
def test_any_other_number_is_refused_by_row_and_column(typed):
    with pytest.raises(Refusal, match=r"Row 7, column size: .* is not a whole number from 1 to 20"):
        packs.Row(7, {"size": typed}).whole("size", 1, 20)


def test_a_word_is_forgiven_its_case_but_not_a_typo():
    valid = ["Breath Weapon", "Flying"]
    assert packs.Row(2, {"tags": "breath-weapon; ＦＬＹＩＮＧ."}).words("tags", valid) == valid
    with pytest.raises(Refusal, match=r"Row 2, column tags: “Flyng” is not known. The nearest is “Flying”"):
        packs.Row(2, {"tags": "Flyng"}).words("tags", valid)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert [row.number for row in read("Title\n\n" + CLEAN.replace("\nImp", "\n\nImp"))] == [4, 6]


def test_a_name_that_looks_like_a_comment_is_still_a_row():
    assert read(CLEAN.replace("Imp", "# 1 Fan"))[1].cells["name"] == "# 1 Fan"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "No header row"),
        ("name,size\n", "no rows below its header"),
        ("size,tags\n3,big\n", "column name: the header lacks it"),
        ("name,size,size\nImp,1,2\n", "column size: it appears twice"),
        ("name,bulk,tags\nImp,3,\n", "column bulk: it is not known. The nearest is “size”"),
        ("name,size,tags\nImp,3,big,slow\n", "Row 2 has more cells"),
        ('name,size,tags\nImp,3,"big\nOrc,4,\n', "Row 2 opens a quote"),
        ('name,size,tags\nImp,3,"big\nOrc,4,\nElf,2,tall"\nRat,1,\n', "Row 2 opens a quote"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"\x89PNG\x81\x8d", "not text"),
        ("name\n" + "x\n" * 2001, "at most 2,000 rows"),
        (b"x" * 1_000_001, "at most 1 MB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_file_that_could_be_misread_is_refused_with_the_cause(data, reason):
    assert reason in refusal(data)


def test_a_column_of_notes_is_passed_over_even_when_another_is_missing():
    assert read("name,Notes\nImp,mine\n")[0].cells == {"name": "Imp"}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "'Tis", "＝1", "a;=1+1", 'a; "=1'])
def test_no_written_cell_runs_as_a_formula_and_each_reads_back(name):
    data = packs.write_rows(COLUMNS, [{"name": name, "size": 1}])
    for separator in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        assert not any(cell.strip(' "').startswith(tuple("=+-@＝")) for row in rows for cell in row)
    assert read(data)[0].cells["name"] == name
