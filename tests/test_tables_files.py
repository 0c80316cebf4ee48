"""Paths, uploads, encodings, workbooks and the size limit."""

import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

import labhelpers as lab
from labhelpers.tables import source

ROWS = [["town", "area", "price"], ["Ash", 52.5, 1200], ["Elm", 1.234, 15300]]
TABLE = pd.DataFrame(ROWS[1:], columns=ROWS[0])


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file


@pytest.mark.parametrize(
    ("name", "word", "encodings"),
    [
        ("面积（平米）", "男", ["gbk", "utf-8", "utf-8-sig", "utf-16"]),
        ("año", "Zürich", ["cp1252", "utf-8", "utf-16"]),
        ("°C", "µg ±", ["cp1252", "utf-8"]),
        ("£", "€ or £", ["cp1252", "utf-8", "utf-8-sig"]),
        ("Fläche", "Köln", ["cp1252", "utf-8"]),
        ("姓名和籍贯", "王喆，臺北", ["gbk", "utf-8"]),
        ("Цена", "👍", ["utf-8", "utf-16"]),
    ],
)
@pytest.mark.parametrize("rows_above", [0, 2000])
def test_encodings(name, word, encodings, rows_above):
    text = f"{name},y\n" + "plain,1\n" * rows_above + f"{word},2\n"
    for encoding in encodings:
        assert lab.read_table(io.BytesIO(text.encode(encoding)))[name].iloc[-1] == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "cp1252"])
@pytest.mark.parametrize("large", [1000, 1002, 1004, 1006])
def test_a_large_file_whose_first_accent_lies_deep(encoding, large, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "LARGE", large)
    words = ["plain"] * 300 + ["北京市朝阳区" if encoding == "gbk" else "café crème"] * 300
    path = tmp_path / "large.csv"
    path.write_text("word,y\n" + "".join(f"{word},1\n" for word in words), encoding=encoding)
    assert lab.read_table(path)["word"].tolist() == words
    path.write_bytes(path.read_bytes() + b"\x81,1\n\n")
    with pytest.raises(ValueError, match="encoding="):
        lab.read_table(path)


@pytest.mark.parametrize(
    ("name", "encoding"), [("価格", "shift_jis"), ("元", "GBK"), ("Größe", "cp1252")]
)
def test_any_encoding_can_be_named(name, encoding):
    file = io.BytesIO(f"{name},y\n1,2\n".encode(encoding))
    assert list(lab.read_table(file, encoding=encoding)) == [name, "y"]


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-thing"])
def test_an_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(ValueError, match="encoding"):
        lab.read_table(io.BytesIO("año,y\n1,2\n".encode("cp1252")), encoding=encoding)


@pytest.mark.parametrize(
    "content", [bytes(range(256)), b"GIF89a\0\0\1\2", b"PK\3\4broken", b"\xd0\xcf\x11\xe0old"]
)
def test_other_kinds_of_file_are_refused(content):
    with pytest.raises(ValueError, match="xlsx"):
        lab.read_table(io.BytesIO(content))


def test_a_path_and_an_upload_read_alike_and_can_be_read_again(tmp_path):
    path = tmp_path / "my 房价.TXT"
    TABLE.to_csv(path, index=False)
    upload = io.BytesIO(path.read_bytes())
    for file in (path, str(path), upload, upload):
        pd.testing.assert_frame_equal(lab.read_table(file), TABLE)


def test_only_local_files_are_read(tmp_path):
    TABLE.to_csv(tmp_path / "table.csv")
    for path in ((tmp_path / "table.csv").as_uri(), tmp_path / "absent.csv", tmp_path):
        with pytest.raises(FileNotFoundError, match="no file"):
            lab.read_table(path)
    with pytest.raises(ValueError, match="binary file"):
        lab.read_table(io.StringIO("a,b\n1,2\n"))


def test_the_size_limit_holds_for_files_uploads_and_unpacked_workbooks(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MOST_BYTES", 50_000)
    path = tmp_path / "large.csv"
    path.write_bytes(b"1,2\n" * 20_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, "xl/worksheets/sheet1.xml")
    assert len(packed.getvalue()) < 1000
    for file in (path, io.BytesIO(path.read_bytes()), packed):
        with pytest.raises(ValueError, match="limit"):
            lab.read_table(file)


def test_a_sheet_follows_the_same_rules_as_text():
    rows = [["Prices, 2024"], [], *([None, *row] for row in ROWS), [None, "Total", None, 16500]]
    pd.testing.assert_frame_equal(
        lab.read_table(saved(workbook(Data=rows, Empty=[], Notes=[["Read me"]]))), TABLE
    )


def test_a_sheet_keeps_its_kinds_of_cell():
    rows = [
        ["code", "day", "sold", "x"],
        ["007", date(2024, 2, 1), True, "#N/A"],
        ["12", None, False, 1e-20],
    ]
    table = lab.read_table(saved(workbook(Data=rows)))
    assert table.iloc[0, :3].tolist() == ["007", pd.Timestamp("2024-02-01"), True]
    assert table["x"].fillna(-1).tolist() == [-1, 1e-20]


def test_a_cell_merged_downwards_belongs_to_each_row():
    book = workbook(Data=ROWS)
    book["Data"].merge_cells("A2:A3")
    assert lab.read_table(saved(book))["town"].tolist() == ["Ash", "Ash"]


def test_a_message_about_a_sheet_gives_the_row_number():
    rows = [[], ["Two\nlines"], *ROWS, ["Oak", "big", 3]]
    with pytest.raises(ValueError, match=r"Line 6.*big"):
        lab.read_table(saved(workbook(Data=rows)))


def test_several_sheets_need_a_choice():
    file = saved(workbook(Old=[["a"], [1]], New=ROWS))
    with pytest.raises(ValueError, match=r"“Old”, “New”.*sheet="):
        lab.read_table(file)
    with pytest.raises(ValueError, match="no sheet “Newer”"):
        lab.read_table(file, sheet="Newer")
    pd.testing.assert_frame_equal(lab.read_table(file, sheet="New"), TABLE)


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    book = workbook(Data=ROWS)
    book["Data"]["ZZ200000"] = 1
    with pytest.raises(ValueError, match="row 200000 and column ZZ"):
        lab.read_table(saved(book))


def test_formulas_that_were_never_calculated_are_not_read_as_gaps():
    with pytest.raises(ValueError, match="formula in cell C4"):
        lab.read_table(saved(workbook(Data=[*ROWS, ["Oak", 3, "=B4*2"]])))
