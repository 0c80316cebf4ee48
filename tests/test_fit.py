"""What `fit` does with a table's columns and rows, and what a `Fit` can do."""

import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import labhelpers as lab

COUNT = 60


@pytest.fixture
def table():
    """price = 10 + 2·area − age, plus 5 in the north and 8 in the west."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "area": random.uniform(20, 90, COUNT),
            "age": random.integers(2, 40, COUNT),
            "side": ["west", "east", "north"] * (COUNT // 3),
        }
    )
    extra = table["side"].map({"east": 0, "north": 5, "west": 8})
    return table.assign(price=10 + 2 * table["area"] - table["age"] + extra)


@pytest.fixture
def model(table):
    return lab.fit(table, "price")


WEIGHTS = pytest.approx({"area": 2, "age": -1, "side=north": 5, "side=west": 8})


def test_categories_are_encoded_against_the_first(model):
    assert model.coefficients.to_dict() == WEIGHTS
    assert (model.intercept, model.r2, model.rows_used) == pytest.approx((10, 1, COUNT))
    assert (model.target, model.features) == ("price", ["area", "age", "side"])
    assert model.notes == ["One-hot encoded “side”: each weight is the difference from “east”."]


def test_categories_that_differ_only_in_spelling_are_pointed_out(table):
    table.loc[0, "side"] = "West"
    assert "“West”, “west” look alike" in lab.fit(table, "price").notes[1]


def test_the_penguins_agree_with_scikit_learn_and_the_table_is_unchanged():
    penguins = lab.read_table(lab.data_path("penguins.csv"))
    before = penguins.copy()
    model = lab.fit(penguins, "body_mass_g")
    X = pd.get_dummies(penguins.dropna(), drop_first=True, prefix_sep="=")
    y = X.pop("body_mass_g")
    peer = LinearRegression().fit(X, y)
    assert model.coefficients[X.columns].to_numpy() == pytest.approx(peer.coef_, rel=1e-9)
    assert (model.rows_used, model.r2) == pytest.approx((333, peer.score(X, y)))
    assert penguins.equals(before)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("n", np.arange(COUNT), "row numbers"),
        ("x1", np.arange(COUNT) + 1.0, "row numbers"),
        ("Unnamed: 0", np.arange(COUNT) * 3, "row numbers"),
        ("PassengerId", np.arange(COUNT) * 7 % 61 + 900, "identifiers"),
        ("序号", np.arange(COUNT) + 101, "row numbers"),
        ("lease", 70, "same value"),
        ("city", "Leeds", "same value"),
        ("remark", [f"house {i % 40}" for i in range(COUNT)], "too many different"),
        ("tags", [[i] for i in range(COUNT)], "too many different"),
        ("sold", pd.date_range("2024-01-01", periods=COUNT), "dates"),
        ("pool", [1.0, 2.0, 4.0] + [np.nan] * (COUNT - 3), "more than half"),
        ("blank", None, "more than half"),
    ],
)
def test_columns_that_are_no_features_are_left_out_with_a_note(table, name, values, reason):
    table[name] = values
    for rows in (table, table.sample(frac=0.9, random_state=1)):
        model = lab.fit(rows, "price")
        assert model.coefficients.to_dict() == WEIGHTS
        assert model.rows_used == len(rows)
        assert f"“{name}”" in model.notes[0]
        assert reason in model.notes[0]


@pytest.mark.parametrize(
    ("name", "start"), [("year", 1960), ("x6", 1947), ("week", 1), ("Time (s)", 0), ("humid", 30)]
)
def test_a_sorted_whole_number_that_is_a_measurement_stays(table, name, start):
    table[name] = np.arange(COUNT) + start
    table["price"] += 3 * table[name]
    assert lab.fit(table, "price").coefficients[name] == pytest.approx(3)


def test_a_count_is_used_if_it_is_named_or_all_there_is(table):
    line = {"n": np.arange(10), "y": 4 * np.arange(10)}
    assert lab.fit(line, "y").coefficients.tolist() == pytest.approx([4])
    assert lab.fit(table.assign(id=range(COUNT)), "price", ["id", "age"]).features == ["id", "age"]


def test_incomplete_rows_are_dropped_with_their_categories(table):
    table.loc[0, ["area", "side"]] = np.nan, "south"
    table.loc[1, "area"], table.loc[2, "side"], table.loc[3, "price"] = np.inf, None, np.nan
    model = lab.fit(table, "price")
    assert model.coefficients.to_dict() == WEIGHTS
    assert model.rows_used == COUNT - 4
    assert "Dropped 4 of 60 rows" in model.notes[-1]
    assert lab.fit(table, "price", "age").rows_used == COUNT - 1


def test_columns_whose_gaps_together_would_leave_no_rows_are_named(table):
    table["a"], table["b"] = (table["area"].where(table.index % 2 == odd) for odd in (0, 1))
    with pytest.raises(ValueError, match=r"no usable rows.*“a”, “b”"):
        lab.fit(table, "price")


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("age", lambda age: age.astype("Int64")),
        ("age", lambda age: age.astype("uint8")),
        ("age", lambda age: age.astype("float32")),
        ("age", lambda age: age.astype(object)),
        ("age", lambda age: age.map(Decimal)),
        ("age", lambda age: pd.to_timedelta(age, unit="D")),
        ("age", lambda age: age.astype(str).mask(age.index == 0, "?")),
        ("area", lambda area: area.astype("Float64").mask(area.index == 0)),
        ("area", lambda area: area.astype(str)),
        ("side", lambda side: side.astype("string").mask(side.index == 0)),
        ("side", lambda side: side.astype(object)),
        ("side", lambda side: pd.Categorical(side, ["unused", "east", "north", "west"])),
        ("price", lambda price: price.astype("Float64").mask(price.index == 0)),
    ],
)
def test_any_dtype_gives_the_same_fit(table, name, convert):
    converted = table.assign(**{name: convert(table[name])})
    model = lab.fit(converted, "price")
    assert model.coefficients.to_dict() == WEIGHTS
    assert model.predict(converted)[1:] == pytest.approx(table["price"][1:].to_numpy())


@pytest.mark.parametrize("dtype", [bool, "boolean", object])
def test_truth_values_count_as_0_and_1(dtype):
    table = pd.DataFrame({"new": pd.Series([True, False, True], dtype=dtype), "y": [7, 2, 7]})
    assert lab.fit(table, "y").coefficients.to_dict() == pytest.approx({"new": 5})
    assert lab.fit(table, "new").coefficients.to_dict() == pytest.approx({"y": 0.2})


def test_numbers_of_the_category_dtype_are_categories():
    model = lab.fit({"doors": pd.Categorical([2, 4, 5] * 2), "y": [1, 7, 3] * 2}, "y")
    assert model.coefficients.to_dict() == pytest.approx({"doors=4": 6, "doors=5": 2})
    assert model.predict([5, 4.0]) == pytest.approx([3, 7])


@pytest.mark.parametrize("zone", [None, "UTC"])
def test_a_named_date_counts_in_days(zone):
    days = pd.date_range("2024-01-01", periods=5, tz=zone)
    model = lab.fit({"day": days, "y": 3.0 * np.arange(5)}, "y", "day")
    assert model.coefficients.tolist() == pytest.approx([3])
    assert model.predict({"day": "2024-01-11"}) == pytest.approx([30])


@pytest.mark.parametrize("names", [[0, 1, 2, 3], [1.5, "b", None, 7], [("a", i) for i in range(4)]])
def test_names_need_not_be_strings(table, names):
    table.columns = pd.Index(names)
    model = lab.fit(table, names[3])
    assert model.coefficients.tolist() == pytest.approx([2, -1, 5, 8])
    assert model.predict([[30, 5, "west"]]) == pytest.approx([73])
    assert lab.fit(table, names[3], names[:1]).features == [names[0]]


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (lambda t: t, ["cost"], "no column “cost”.*“price”"),
        (lambda t: t, [["price"]], "no column"),
        (lambda t: t, ["price", ["area", "size"]], "no column “size”"),
        (lambda t: t, ["side"], "“side” must hold numbers.*“west”"),
        (lambda t: t.assign(price=pd.date_range("2024", periods=COUNT)), ["price"], "must hold"),
        (lambda t: t, ["price", ["area", "price"]], "“price” is the target"),
        (lambda t: t, ["price", []], "No column is left"),
        (lambda t: t[["price"]].assign(k=1), ["price"], "No column is left.*“k”"),
        (lambda t: t.assign(price=3), ["price"], "“price” has the same value"),
        (lambda t: t.assign(price=np.nan), ["price"], "no usable rows.*“price”"),
        (lambda t: t.assign(age=np.nan), ["price", ["age"]], "no usable rows.*“age”"),
        (lambda t: t[:0], ["price"], "no usable rows"),
        (lambda t: t.assign(age=1j), ["price"], "“age” holds complex"),
        (lambda t: t.rename(columns={"age": "area"}), ["price"], "Several columns.*“area”"),
        (lambda t: "houses.csv", ["price"], "read_table"),
        (
            lambda t: {"n": list(map(hex, range(2000))), "y": range(2000)},
            ["y", "n"],
            "“n” has 2000",
        ),
    ],
)
def test_an_error_names_its_cause(table, change, arguments, message):
    with pytest.raises(ValueError, match=message):
        lab.fit(change(table), *arguments)


@pytest.mark.parametrize("dtype", ["float64", "category"])
def test_a_fit_needs_less_than_three_times_the_memory_of_its_table(dtype):
    cells = np.random.default_rng(0).integers(0, 3, (100_000, 21))
    table = pd.DataFrame(cells).astype(dtype).assign(y=cells[:, 0] + 0.5)
    table.loc[0, "y"] = np.nan
    tracemalloc.start()
    model = lab.fit(table, "y")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.r2 == pytest.approx(1)
    assert peak < 3 * table.memory_usage().sum()


def test_named_features_that_never_vary_leave_the_mean(table):
    for value in (1, "Leeds"):
        model = lab.fit(table.assign(k=value), "price", ["k"])
        assert (model.intercept, model.r2) == pytest.approx((table["price"].mean(), 0))


ROW = {"side": "west", "area": 30, "age": 5}


@pytest.mark.parametrize(
    "rows",
    [
        ROW,
        [ROW],
        pd.Series(ROW),
        pd.DataFrame([ROW]).assign(other=1),
        {name: [value] for name, value in ROW.items()},
        [30, 5, "west"],
        [(30, 5, "west")],
        np.array([[30, 5, "west"]]),
    ],
)
def test_predict_takes_rows_in_any_form(model, rows):
    predictions = model.predict(rows)
    assert (type(predictions), predictions.dtype) == (np.ndarray, float)
    assert predictions == pytest.approx([73])


def test_with_one_feature_a_flat_list_is_many_rows():
    model = lab.fit({"x": [1, 3, 4], "y": [2, 6, 8]}, "y")
    for rows in ([5, 6], np.array([5, 6]), pd.Series([5, 6]), pd.Series([5, 6], name="x")):
        assert model.predict(rows) == pytest.approx([10, 12])
    assert model.predict(5) == pytest.approx([10])
    assert model.predict([]).shape == (0,)


def test_an_incomplete_row_is_predicted_as_nan(model):
    predictions = model.predict([ROW, ROW | {"side": None}, ROW | {"area": np.inf}, {"age": 1}])
    assert np.isnan(predictions).tolist() == [False, True, True, True]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROW | {"side": "south"}, "“south” in column “side”"),
        (ROW | {"area": "big"}, "“area” must hold numbers.*“big”"),
        ({"area": 30}, "no column “age”"),
        ([[30, 5]], "one value for each of “area”, “age”, “side”"),
        ([[30, 5, "west"], [1]], "one value for each"),
    ],
)
def test_predict_names_what_is_wrong(model, rows, message):
    with pytest.raises(ValueError, match=message):
        model.predict(rows)


def test_usable_keeps_the_rows_that_can_be_scored(model, table):
    test = table[:6].assign(unused=np.nan)
    test.loc[1, "side"], test.loc[2, "area"], test.loc[4, "price"] = "south", np.nan, np.inf
    assert model.usable(test).equals(test.loc[[0, 3, 5]])
    assert model.predict(model.usable(test[1:3])).shape == (0,)


def test_the_display_is_rounded_and_has_the_notes(table):
    model = lab.fit(table.assign(idle=np.sin(table["area"])), "price")
    assert repr(model).splitlines()[:7] == [
        "A linear fit of “price” on 60 rows, with R² = 1.0000.",
        "  10  (intercept)",
        "   2  area",
        "  -1  age",
        "   5  side=north",
        "   8  side=west",
        "   0  idle",
    ]
    assert model.notes[0] in repr(model)
    assert model.notes[0] in model._repr_html_()


def test_names_and_categories_stay_text_in_html(table):
    table.columns = [f"<script>{name}" for name in table]
    html = lab.fit(table.replace("east", "<img>"), "<script>price")._repr_html_()
    assert "&lt;script&gt;area" in html
    assert "&lt;img&gt;" in html
    assert "<script" not in html
    assert "<img" not in html
