"""However a table is saved, it reads the same."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labhelpers as lab
from labhelpers.tables import body, layout

CLEAN = "town,area,price\nAsh,52.5,1200\nElm,61,15300\nOak,70.25,-980\nYew,88,2400\n"
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
DATA = "".join(ROWS)
TABLE = pd.DataFrame(
    {
        "town": ["Ash", "Elm", "Oak", "Yew"],
        "area": [52.5, 61, 70.25, 88],
        "price": [1200, 15300, -980, 2400],
    }
)
NAN = float("nan")


def read(text, /, **keywords):
    return lab.read_table(io.BytesIO(text.encode()), **keywords)


def column(cells, separator="\t", **keywords):
    """The cells, read as one column of a table."""
    rows = [f"{cell}{separator}{7 * row % 5}\n" for row, cell in enumerate(cells)]
    return read(f"value{separator}other\n" + "".join(rows), **keywords)["value"]


def same(found, wanted):
    pd.testing.assert_frame_equal(found, wanted, check_exact=True)


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "full-width commas": CLEAN.replace(",", "，"),
    "runs of spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "spaces around commas": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas between spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("52.5", '"52,5"').replace("70.25", '"70,25"'),
    "all quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "thousands": CLEAN.replace("1200", '"1,200"').replace("15300", '"15,300"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on data": HEADER + DATA.replace("\n", ",\n"),
    "trailing separator on header": HEADER.replace("\n", ",\n") + DATA,
    "trailing separators here and there": CLEAN.replace("00\n", "00,\n", 2),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "title": "House prices\n" + CLEAN,
    "title with commas": "Prices, by town, in 2024\n\n" + CLEAN,
    "padded title": "Prices 2024,,\n,,\n" + CLEAN,
    "export details": "Exported:,2024-05-01,\nRows:,4,\n\n" + CLEAN,
    "comments": '# 5" of rain, 3, 4\n' + HEADER + "# a, b, c\n" + DATA + "# end\n",
    "comment among the rows": CLEAN.replace("Oak", "# checked, by, hand\nOak"),
    "commented header": "# " + CLEAN,
    "long preamble": "This line, one of many, says little, or less.\n" * 4000 + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "| "
    + (HEADER + "---,---,---\n" + DATA).replace(",", " | ").replace("\n", " |\n| "),
    "group names": ",House,\n" + CLEAN,
    "units": HEADER + ",m²,$\n" + DATA,
    "units in brackets": HEADER + "(name),(sq yd),(thousands)\n" + DATA,
    "title with as many cells": "Prices, by town, this year\n" + CLEAN,
    "title with as many words": "House prices today\n" + CLEAN.replace(",", " "),
    "units and CR CR LF": (HEADER + ",m²,$\n" + DATA).replace("\n", "\r\r\n"),
    "no units": HEADER + ",-,-\n" + DATA,
    "repeated header": CLEAN.replace("Oak", HEADER + "Oak"),
    "footnote": CLEAN + "\nSource: a survey, 2024\n",
    "padded footnote": CLEAN + "Source: a survey,,\n",
    "row count": CLEAN + "(4 rows)\n",
    "total": CLEAN + "Total,271.75,17920\n",
    "total and mean": CLEAN + "合计,,17920\nAverage,67.94,4480\n\nNote: rounded\n",
    "total on top": HEADER + "Total,271.75,17920\n" + DATA,
    "subtotals": CLEAN.replace("Oak", "Subtotal,113.5,16500\nOak") + "Subtotal,158.25,1420\n",
    "DOS padding": CLEAN.replace("Ash", "Ash\0\0") + "\x1a",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    same(read(SAVED[way]), TABLE)


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,30\n4,5.5,61\n9,0.5,17\n",
        "  1  2.5\t30\n 4  5.5 61\n 9 0.5  17",
        "Some numbers\n1;2,5;30\n4;5,5;61\n9;0,5;17\n",
        "# saved today\n1,2.5,30,\n4,5.5,61,\n9,0.5,17,\n",
    ],
)
def test_columns_with_no_header_are_numbered(text):
    same(read(text), pd.DataFrame({"x1": [1, 4, 9], "x2": [2.5, 5.5, 0.5], "x3": [30, 61, 17]}))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Our survey, part two\n\na,1\nb,2\n\nSource: us, 2020\n",
            {"x1": ["a", "b"], "x2": [1, 2]},
        ),
        ("Updated 2024-01-05\n\n1.5\t2\n3\t4\n", {"x1": [1.5, 3], "x2": [2, 4]}),
        ("4,96 271,58\n1,7 787,47\n", {"x1": [4.96, 1.7], "x2": [271.58, 787.47]}),
        ("a,b,c\r1,2,3\r\r,5,6\r", {"a": [1, NAN], "b": [2, 5], "c": [3, 6]}),
        ('1\t5\t""\n2\t7\t""\n\nSource: us, 2020\n', {"x1": [1, 2], "x2": [5, 7]}),
        ("a,1\nb,2\n", {"x1": ["a", "b"], "x2": [1, 2]}),
        ("1,2,3\n4,5,6\n", {"x1": [1, 4], "x2": [2, 5], "x3": [3, 6]}),
        ("2000,3\n1600,2\n2400,4\n", {"x1": [2000, 1600, 2400], "x2": [3, 2, 4]}),
        ("?,?\n1,2\n3,4\n", {"x1": [NAN, 1, 3], "x2": [NAN, 2, 4]}),
        ("a,?,?\nb,1,2\nc,3,4\n", {"x1": ["a", "b", "c"], "x2": [NAN, 1, 3], "x3": [NAN, 2, 4]}),
        ("a,b\nNA,NA\n1,2\n", {"a": [NAN, 1], "b": [NAN, 2]}),
        ("n,a\nu,\nv,2\nw,\n", {"n": ["u", "v", "w"], "a": [NAN, 2, NAN]}),
        ("m,h\n1,2\n", {"m": [1], "h": [2]}),
        ("y\n1.5\n2\n", {"y": [1.5, 2]}),
        ("1.5\n2\n", {"x1": [1.5, 2]}),
        ("1,5 2,5\n3,5 4,5\n", {"x1": [1.5, 3.5], "x2": [2.5, 4.5]}),
        ("s,a,b\nm,NA,NA\nf,1,2\n", {"s": ["m", "f"], "a": [NAN, 1], "b": [NAN, 2]}),
        ("name\nAnn Lee\nBo Li\n", {"name": ["Ann Lee", "Bo Li"]}),
        (
            "a,b\nred one,big\nblue two,small\n",
            {"a": ["red one", "blue two"], "b": ["big", "small"]},
        ),
        ("a,b\nu,has 3 or 4\nv,has 5 or 6\n", {"a": ["u", "v"], "b": ["has 3 or 4", "has 5 or 6"]}),
        ("tags,n\na;b,1\nc;d,2\n", {"tags": ["a;b", "c;d"], "n": [1, 2]}),
        ("#,y\n1,5\n2,7\n", {"#": [1, 2], "y": [5, 7]}),
        ("# of beds,y\n1,5\n2,7\n", {"# of beds": [1, 2], "y": [5, 7]}),
        ("% fat,y\n1,5\n2,7\n", {"% fat": [1, 2], "y": [5, 7]}),
        ("c,y\n#f00,5\n#1,7\n#2,8\n", {"c": ["#f00", "#1", "#2"], "y": [5, 7, 8]}),
        ("x,y\n#N/A,5\n1,7\n", {"x": [NAN, 1], "y": [5, 7]}),
        ("# x y\n1 5\n2 7\n", {"x": [1, 2], "y": [5, 7]}),
        ("B0 1.5 0.2\n\nData:  y  x\n 1 5\n 2 7\n 4 8\n", {"y": [1, 2, 4], "x": [5, 7, 8]}),
        ("floor area   price\n52   7\n61   9\n", {"floor area": [52, 61], "price": [7, 9]}),
        (
            '"a" "b"\n"1" 5 "u v"\n"2" 7 "w"\n',
            {"Unnamed: 0": [1, 2], "a": [5, 7], "b": ["u v", "w"]},
        ),
        ('n,x\n"a, ""b""\nc",1\n5" nail,2\n', {"n": ['a, "b"\nc', '5" nail'], "x": [1, 2]}),
        ("a,a,a.1\n1,2,4\n", {"a": [1], "a.2": [2], "a.1": [4]}),
        ("a,b,c\n1,,3\n4,,6\n", {"a": [1, 4], "b": [NAN, NAN], "c": [3, 6]}),
        ("id,2019,2020\n1,5,6\n2,7,9\n", {"id": [1, 2], "2019": [5, 7], "2020": [6, 9]}),
        (",0,1\n0,0.5,6.5\n1,7.5,9.5\n", {"Unnamed: 0": [0, 1], "0": [0.5, 7.5], "1": [6.5, 9.5]}),
        ("q,y\nGood,1\nAverage,5\nPoor,2\n", {"q": ["Good", "Average", "Poor"], "y": [1, 5, 2]}),
        ("q,y\nGood,1\nAverage,2\nPoor,3\n", {"q": ["Good", "Average", "Poor"], "y": [1, 2, 3]}),
        ("x,y\n1,5\n2,7\nTotal,12\n", {"x": [1, 2], "y": [5, 7]}),
    ],
)
def test_small_tables_that_invite_a_misreading(text, wanted):
    same(read(text), pd.DataFrame(wanted))


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["1,234.5", "12,345,678", "3"], [1234.5, 12345678, 3]),
        (["1.234,5", "1.000", "0,5"], [1234.5, 1000, 0.5]),
        (["1\xa0234,5", "12 000", "1'000"], [1234.5, 12000, 1000]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["$1,200.50", "-$3", "($4)", "$ 5", "6"], [1200.5, -3, -4, 5, 6]),
        (["$1,200", "$350"], [1200, 350]),
        (["12,50 €", "-3 €"], [12.5, -3]),
        (["￥12", "￥3.5"], [12, 3.5]),
        (["12 kg", "3.5kg"], [12, 3.5]),
        (["52 m²", "61 m²"], [52, 61]),
        (["12.5%", "7 %", "-1.1%"], [0.125, 0.07, -0.011]),
        (["−5", "(2.5)", "3-", "+4", "１２"], [-5, -2.5, -3, 4, 12]),
        (["1e3", "-2.5E-02", ".5", "7.", "-inf"], [1000, -0.025, 0.5, 7, -np.inf]),
        (["1", "?", "NA", "", "n/a", "#DIV/0!", " - ", "2"], [1, *[NAN] * 6, 2]),
        (["$1", "?", "NA ", "$2"], [1, NAN, NAN, 2]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
    ],
)
def test_numbers_as_people_write_them(cells, wanted):
    pd.testing.assert_series_equal(column(cells), pd.Series(wanted, name="value"), check_exact=True)


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "90210", "10001"],
        ["12345678901234567890123", "5"],
        ["None", "Mild", "Severe", "-"],
        ["Europe", "NA", "Asia"],
        ["0", "1", "3+"] * 3,
        ["1.2.3", "1.10.0"],
        ["10-20", "20-30"],
        ["09:30", "10:15"],
        ["=1+1", "<b>"],
    ],
)
def test_text_stays_as_typed(cells):
    assert list(column(cells)) == cells


def test_na_among_words_is_a_gap_only_where_the_file_has_gaps_and_the_words_are_not_codes():
    table = read("sex,region,mass\nmale,EU,1\nNA,NA,NA\nfemale,APAC,2\n")
    assert list(table.isna().iloc[1]) == [True, False, True]


def test_truth_values():
    assert column(["TRUE", "false", "True"]).tolist() == [True, False, True]
    assert column(["true", "", "false"]).tolist() == [True, pd.NA, False]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-03"],
        ["2024/1/31", "2024/2/3"],
        ["31/01/2024", "03/02/2024"],
        ["1/31/2024", "2/3/2024"],
        ["31.01.2024", "3.2.2024"],
        ["31 Jan 2024", "3 Feb 2024"],
        ["2024年1月31日", "2024年2月3日"],
        ["2024-01-31T01:00+01:00", "2024-02-03 00:00:00Z"],
    ],
)
def test_dates(cells):
    assert list(column(cells)) == [pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-03")]


@pytest.mark.parametrize(
    ("text", "message", "keywords", "wanted"),
    [
        ("a;b\n1,234;1\n5;2\n", "Line 2.*1,234.*decimal=", {"decimal": ","}, [1.234, 5]),
        ("a;b\n5;1\n1,234;2\n", "Line 3.*1,234.*decimal=", {"decimal": "."}, [5, 1234]),
        ("a\tb\n1.234\t1\n5\t2\n", "Line 2.*1.234.*decimal=", {"decimal": ","}, [1234, 5]),
        ("a\n1,5\n2,25\n", "separator=", {"separator": ";"}, [1.5, 2.25]),
        ("a;b\n1,5;1\n2.5;2\n", "Line 3.*2.5.*text=", {"text": "a"}, ["1,5", "2.5"]),
        ("a,b\n5%,1\n0.5,2\n", "Line 3.*%.*text=", {"text": ["a"]}, ["5%", "0.5"]),
        ("a,b\n$5,1\n€6,2\n", "Line 3.*€6", {"text": ["a"]}, ["$5", "€6"]),
        ("a,b\n1,1\nlost,2\n3,3\n", "Line 3.*lost.*missing=", {"missing": "lost"}, [1, NAN, 3]),
        ("a,b\nlost,1\n1,2\n3,3\n", "Line 2.*lost.*missing=", {"missing": "lost"}, [NAN, 1, 3]),
        ("a,b\n1,1\n2,2\nlost,3\n", "Line 4.*lost.*missing=", {"missing": "lost"}, [1, 2, NAN]),
        ("a,b\n1,1\n2\n3,3\n", r"Line 3.*skip=\[3\]", {"skip": [3]}, [1, 3]),
        ("a,b\n1\n2,2\n3,3\n", r"Line 2.*skip=\[2\]", {"skip": [2]}, [2, 3]),
        ("a,b\n1,1\n2,2\n3\n", r"Line 4.*skip=\[4\]", {"skip": 4}, [1, 2]),
        ("a,b\n1,1,200\n2,2\n3,3\n", r"Line 2.*skip=\[2\]", {"skip": [2]}, [2, 3]),
        ("a b\n1 1\n2\n3 3\n", r"Line 3.*skip=\[3\]", {"skip": [3]}, [1, 3]),
        ("1,5,2\n7,7\n2,5,1\n3,1,1\n", r"Line 2.*skip=\[2\]", {"skip": [2]}, [1, 2, 3]),
        ("7,7\n1,5,2\n2,5,1\n3,1,1\n", r"Line 1.*skip=\[1\]", {"skip": [1]}, [1, 2, 3]),
        ("a,b,c\n5,1\n6,2\n", r"Line 1.*skip=\[1\]", {"skip": [1]}, [5, 6]),
        ("2019,2020\n5,6\n7,9\n", "Line 1.*header=1", {"header": 1}, [5, 7]),
        ("2019,2020\n5,6\n7,9\n", "header=None", {"header": None}, [2019, 5, 7]),
        ("town,2019,2020\nu,5,6\nv,7,9\n", "header=1", {"header": 1}, ["u", "v"]),
        ("10,20,30\n0.5,1.5,2.5\n1.5,2.5,0.1\n", "header=1", {"header": 1}, [0.5, 1.5]),
        ("a,b\nfirst,second\n1,2\n3,4\n", "Lines 1 and 2", {"header": 1, "skip": [2]}, [1, 3]),
        ("a,b\nu,NA\nv,lost\nw,1\n", "Lines 1 and 3", {"header": 1, "skip": [3]}, ["u", "w"]),
        ("a,b\n1,2\n3,4\n\nc,d\n5,6\n7,8\n", "Line 5.*header=5", {"header": 5}, [5, 7]),
        ("n,y\nu,1\nv,2\nTotal,9\n", "Line 4.*totals=", {"totals": False}, ["u", "v", "Total"]),
        ("a,b\n1,5\n2,6\n4,7\n7,18\n", r"Line 5.*skip=\[5\]", {"skip": [5]}, [1, 2, 4]),
        ("a,b\n1,5\n2,6\n4,7\n7,18\n", "totals=False", {"totals": False}, [1, 2, 4, 7]),
        ('n,y\nu,1\n"v,2\nw,3\n', "quotation mark on line 3", {"skip": [3]}, ["u", "w"]),
        ('n,y\nt,0\nu,1\n"v,2\n"w,3\n', "quotation mark on line 4", {"skip": [4, 5]}, ["t", "u"]),
        ("d,y\n01/02/2024,1\n", "dayfirst=", {"dayfirst": True}, [pd.Timestamp("2024-02-01")]),
        ("d,y\n01/02/2024,1\n", "dayfirst=", {"dayfirst": False}, [pd.Timestamp("2024-01-02")]),
    ],
)
def test_doubt_is_named_with_the_keyword_that_settles_it(text, message, keywords, wanted):
    with pytest.raises(ValueError, match=message):
        read(text)
    found = read(text, **keywords).iloc[:, 0]
    assert found.astype(object).equals(pd.Series(wanted, dtype=object))


def test_keywords_that_no_message_asks_for():
    assert column(["-999", "5", "-999.0"], missing=[-999]).isna().tolist() == [True, False, True]
    assert column(["$-999", "$5"], missing=[-999]).isna().tolist() == [True, False]
    assert list(column(["1.50", "NA"], text=["value"])) == ["1.50", "NA"]
    same(read(CLEAN.replace(",", "~"), separator="~"), TABLE)


@pytest.mark.parametrize(
    "keywords",
    [{"header": 0}, {"header": True}, {"decimal": ";"}, {"separator": "::"}, {"text": ["no"]}],
)
def test_a_bad_keyword_is_named(keywords):
    with pytest.raises(ValueError, match=next(iter(keywords))):
        read(CLEAN, **keywords)


@pytest.mark.parametrize("text", ["", "\n \n", ",,\n", HEADER, "# only a comment\n"])
def test_a_file_with_no_data_is_refused(text):
    with pytest.raises(ValueError, match="no rows"):
        read(text)


class TestDeepInALargeFile:
    """Line 302 lies far below the part that the layout is judged from, in a later piece."""

    @pytest.fixture(autouse=True)
    def small_pieces(self, monkeypatch):
        monkeypatch.setattr(body, "PIECE_BYTES", 1000)
        monkeypatch.setattr(layout, "TOP_BYTES", 100)

    def read(self, line, separator=",", **keywords):
        rows = "".join(f"t{row % 3},{row % 7},{row}\n" for row in range(300))
        return read(f"n,a,b\n{rows}{line}\n{rows}".replace(",", separator), **keywords)

    @pytest.mark.parametrize("line", ["n,a,b", "# note", "# a,b,c", ",,", "\r"])
    def test_lines_that_are_not_data_are_left_out(self, line):
        same(self.read(line), self.read(""))

    @pytest.mark.parametrize(
        ("line", "wanted"),
        [('t,"1,200",5', 1200), ("t,2.5,5", 2.5), ("t,007,5", "007"), ("t,$4,5", 4)],
    )
    def test_a_new_way_of_writing_is_understood(self, line, wanted):
        table = self.read(line)
        assert (len(table), table["a"][300], table["b"].sum()) == (601, wanted, 299 * 300 + 5)

    @pytest.mark.parametrize("separator", [",", ";", " "])
    @pytest.mark.parametrize("line", ["t,1", "t,1,2,3", "t,oops,2", "t,true,2"])
    def test_a_fault_is_traced_to_its_line(self, line, separator):
        with pytest.raises(ValueError, match="Line 302"):
            self.read(line, separator)

    def test_the_first_point_in_a_file_of_semicolons_is_not_guessed_at(self):
        with pytest.raises(ValueError, match=r"Line 302.*decimal="):
            self.read("t,1.234,5", ";")

    def test_a_cut_never_falls_inside_a_quoted_cell(self):
        cell = "a line\n" * 400 + "end"
        assert self.read(f'"{cell}",1,2')["n"][300] == cell


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    rows=st.lists(
        st.tuples(
            st.text('bcé中 ,;|"', max_size=8).map(lambda text: f"w{text}z"),
            st.integers(-(10**6), 1800),
            st.integers(-(10**9), 10**9).map(lambda number: number + 0.5),
        ),
        min_size=1,
        max_size=8,
        unique_by=lambda row: row[2],
    ),
    separator=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_what_pandas_writes_is_read_back(rows, separator, decimal, ending):
    table = pd.DataFrame(rows, columns=["name", "count", "size"])
    text = table.to_csv(index=False, sep=separator, decimal=decimal, lineterminator=ending)
    same(read(text), table)
