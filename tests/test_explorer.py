"""The explorer's decisions, its code, its files, and its page."""

import csv
from decimal import Decimal
from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.dates import num2date
from playwright.sync_api import expect

from pcalearn import datasets, plots, widgets
from pcalearn.analysis import VIEWS, Analysis, Table

pytestmark = pytest.mark.filterwarnings("error")
AWKWARD = ['it\'s "x"', "back\\slash\nline", "<b>", "$a^$", "_u", "=1+1", "+x", "@x"]


def measured(n=40, names="abcd", k=1):
    return pd.DataFrame(datasets.factors(n, len(names), k, noise=0.4), columns=list(names))


def with_gaps(frame, share):
    return frame.mask(np.random.default_rng(1).random(frame.shape) < share)


def upload(explorer, name, content):
    for start in range(0, len(content), 500):
        message = {"name": name, "start": start, "last": start + 500 >= len(content)}
        explorer._receive(explorer.upload, message, [content[start : start + 500]])


def rerun(result, table=None):
    exec(result.code, namespace := {"table": table})
    np.testing.assert_allclose(namespace["scores"], result.scores, atol=1e-9)
    np.testing.assert_allclose(namespace["loadings"], result.loadings, atol=1e-9)


def test_penguins_agree_with_a_direct_calculation():
    explorer, X = widgets.explore(), datasets.penguins().X
    values, vectors = np.linalg.eigh(np.corrcoef(X.T))
    axis = vectors[:, -1] * np.sign(vectors[2, -1])
    standard = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    np.testing.assert_allclose(explorer.scores, standard @ axis[:, None], atol=1e-9)
    np.testing.assert_allclose(explorer.loadings["PC1"], axis * values[-1] ** 0.5)
    worst = np.square(standard - np.outer(standard @ axis, axis)).sum(axis=1).argmax()
    assert explorer.outliers.index[0] == explorer.scores.index[worst] == 293
    for said in "year (looks like a class code)", "342 of 344", "standardised", "row 293", "'NA'":
        assert said in explorer.words.value.replace("&#x27;", "'")
    rerun(explorer)


def test_columns_that_measure_nothing_are_left_out_with_the_reason():
    rng = np.random.default_rng(0)
    extra = {
        "name": (list("xy") * 20, "text"),
        "kind": (pd.Categorical([1, 2] * 20), "text"),
        "day": (pd.date_range("2020", periods=40), "dates or times"),
        "written": (
            ["31/01/2024", "1 Feb 24", "2024-02-02", "2024年2月3日"] * 10,
            "dates or times",
        ),
        "quoted": (["1.5", "2"] * 20, "numbers stored as text"),
        "stray": ([1.5, "2kg"] + [3] * 38, "numbers mixed with text, such as '2kg' in row 1"),
        "subject id": (np.repeat(np.arange(20) * 7, 2), "row or serial numbers"),
        "same": (3.5, "constant"),
        "restarts": ([*range(1, 39), 1, 2], "row or serial numbers"),
        "shuffled": (rng.permutation(40) + 100, "row or serial numbers"),
        "patient_id": (rng.choice(9999, 40, replace=False), "row or serial numbers"),
        "block": (np.repeat([1, 2, 3, np.nan], 10), "looks like a class code"),
        "yes": ([True, False] * 20, "looks like a class code"),
        "rare": ([1.5, 2.5, *[np.nan] * 38], "mostly empty"),
    }
    frame = measured().assign(**{name: values for name, (values, _) in extra.items()})
    table = Table(frame.assign(cloud=rng.integers(9, size=40)))
    assert table.left_out == {name: why for name, (_, why) in extra.items()}
    result = Analysis(table)
    assert result.X.shape == (40, 5)
    assert "few whole values: cloud" in result.account["Columns"]
    assert "Most gaps: rare (38)" in Analysis(table, ["a", "b", "rare"]).account["Rows"]
    with pytest.raises(ValueError, match="only 2 of the 40 rows complete"):
        Analysis(table, ["a", "rare"])


def test_a_questionnaire_is_not_mistaken_for_codes():
    assert Table(measured().round().clip(-2, 2)).measurements == list("abcd")
    ratings = measured(names="xyz").mul(9).round().clip(-2, 2)
    assert Table(measured().join(ratings)).measurements == list("abcdxyz")
    survey = measured(names="abcdefghij").mul(3).round().clip(-2, 2).assign(sex=[1, 2] * 20)
    assert "few whole values: sex," in Analysis(Table(survey)).account["Columns"]


def test_doubtful_measurements_stay_and_infinities_are_named():
    assert Table(pd.DataFrame({"rooms": [3, 4, 5]})).measurements == ["rooms"]
    frame = measured().assign(**{"price index": np.arange(40) ** 2})
    frame.loc[3, "b"], frame["flat"] = -np.inf, np.where(frame.index == 3, 1.5, 0)
    account = Analysis(Table(frame)).account
    assert "rising all the way down the table: price index" in account["Columns"]
    assert "adding nothing: flat" in account["Columns"]
    assert "Infinities count as gaps, in: b." in account["Rows"]
    assert "this table has 2" in widgets.explore(measured(2)).error


def test_dates_in_a_file_are_called_dates(tmp_path):
    days = pd.date_range("2020", periods=40)
    frame = measured().assign(when=days, packed=days.strftime("%Y%m%d"), date=range(45000, 45040))
    frame["timestamp"] = 1_700_000_000 + 60 * np.arange(40)
    frame.loc[0, "when"] = None
    frame.to_csv(tmp_path / "days.csv", index=False)
    said = widgets.explore(tmp_path / "days.csv").analysis.account["Columns"]
    assert "when, packed, date, timestamp (dates or times)" in said
    for source, colour in product([tmp_path / "days.csv", frame], ["when", "packed"]):
        (explorer := widgets.explore(source)).set(colour=colour)
        bar = explorer.analysis.draw("biplot").collections[0].colorbar
        assert (bar.ax.get_ylabel(), num2date(bar.vmax).date()) == (colour, days[-1].date())
        assert "Feb" in [label.get_text() for label in bar.ax.get_yticklabels()]


def test_true_and_false_colour_the_points_and_can_be_fitted(tmp_path):
    measured().assign(**{"$ok^$": ["TRUE", "FALSE"] * 20}).to_csv(tmp_path / "t.csv", index=False)
    explorer = widgets.explore(tmp_path / "t.csv")
    legend = explorer.analysis.draw("scores").get_legend()
    said = [text.get_text() for text in [legend.get_title(), *legend.texts]]
    assert (said, list(explorer.X)) == (["$ok^$", "False", "True"], list("abcd"))
    explorer.set(columns=["a", "b", "$ok^$"], view="scores")
    assert (explorer.error, explorer.X["$ok^$"].tolist()) == ("", [1, 0] * 20)
    rerun(explorer)


def test_the_save_button_keeps_ids_with_the_scores_and_overwrites_once(tmp_path):
    frame = measured().assign(ID=np.arange(40) * 7 % 41 + 500)
    frame.loc[0, "a"], frame.loc[2, "b"] = np.nan, 30
    explorer = widgets.explore(frame)
    assert "Worst first: ID 514" in explorer.words.value
    explorer.folder.value, (save, *_) = str(tmp_path), explorer.box.children[-2].children
    save.click()
    explorer.set(k=3)
    save.click()
    assert "Nothing was saved" in explorer.saved.value
    explorer.overwrite.value = True
    save.click()
    saved = pd.read_csv(tmp_path / "scores.csv")
    assert list(saved) == ["row", "ID", "PC1", "PC2", "PC3", "T2", "Q"]
    assert saved["ID"].tolist() == frame["ID"].tolist()[1:]
    assert not explorer.overwrite.value


def test_gaps_are_counted_and_filled_when_dropping_would_cost_most_rows():
    frame = with_gaps(measured(60, "abcdefghijkl"), 0.12)
    lost, cells = frame.isna().any(axis=1).sum(), frame.isna().sum().sum()
    filled, dropped = Analysis(Table(frame)), Analysis(Table(frame), gaps="drop")
    assert f"Filled {cells} cell(s) in {lost} row(s)" in filled.account["Rows"]
    assert f"Dropped {lost} with gaps" in dropped.account["Rows"]
    assert list(dropped.scores.index) == list(frame.dropna().index)


ODD_FRAMES = {
    "awkward names": measured(names=AWKWARD),
    "repeated labels": measured(names=[1, "1", 1, None]).set_axis(["r", "s"] * 20),
    "two levels": measured()
    .set_axis(pd.MultiIndex.from_product([["p", "q"], [0, 1]]), axis=1)
    .set_axis(pd.MultiIndex.from_product([["u", "v"], range(20)])),
    "nullable": with_gaps((100 * measured()).round(), 0.05)
    .astype({"a": "Int64", "b": "Float64", "c": "float32"})
    .assign(e=pd.array([True, False, None, True] * 10), f=[[1]] * 40),
    "objects": measured().assign(
        a=[None, pd.NA, *(Decimal(i * i) / 7 for i in range(38))], b=[np.inf, *np.sin(range(39))]
    ),
    "one column": with_gaps(measured(names="a"), 0.1),
    "three rows": measured(3).assign(name=list("xyz")),
}


@pytest.mark.parametrize("name", ODD_FRAMES)
def test_any_frame_is_drawn_saved_reproduced_and_left_alone(name, tmp_path):
    frame = ODD_FRAMES[name]
    before, table = frame.copy(), Table(frame)
    rerun(Analysis(table, scale=False, gaps="drop"), frame)
    rerun(result := Analysis(table, list(table.numbers), gaps="fill"), frame)
    rerun(result.keeping(result.full.n_components_), frame)
    result.save(tmp_path)
    assert len(pd.read_csv(tmp_path / "scores.csv")) == len(result.X)
    pd.testing.assert_frame_equal(frame, before)


def test_saved_names_stay_text_and_nothing_is_overwritten_unasked(tmp_path):
    frame = measured(names=AWKWARD).set_axis(["-é", *(f"=A{i}" for i in range(39))])
    result = Analysis(Table(frame.assign(**{"@g": pd.Categorical(["+1+1", "_b"] * 20)})))
    (tmp_path / "biplot.png").write_text("mine")
    with pytest.raises(FileExistsError, match="biplot.png"):
        result.save(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    result.save(tmp_path, overwrite=True)

    def rows(name):
        assert (tmp_path / name).read_bytes().startswith(b"\xef\xbb\xbf")
        with open(tmp_path / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    header, *scores = rows("scores.csv")
    assert (header[:3], scores[0][:2]) == (["row", "'@g", "PC1"], ["'-é", "'+1+1"])
    assert [float(row[2]) for row in scores] == result.scores["PC1"].tolist()
    assert [row[0] for row in rows("loadings.csv")[1:]] == [*AWKWARD[:5], "'=1+1", "'+x", "'@x"]
    assert [text.get_text() for text in result.draw("scores").get_legend().texts] == ["+1+1", "_b"]


def test_pictures_show_the_results():
    frame = measured(names="abcdef", k=3).assign(who=[f"p{i}" for i in range(40)])
    frame.loc[0, "a"], frame.loc[7, "b"] = np.nan, 30
    explorer = widgets.explore(frame)
    explorer.set(k=3, pair=(2, 3))
    result = explorer.analysis
    np.testing.assert_allclose(
        result.draw("scores").lines[-1].get_xydata(), result.scores.iloc[:, 1:]
    )
    np.testing.assert_allclose(result.draw("loadings").images[0].get_array(), result.loadings)
    ax = result.draw("outliers")
    assert ax.texts[0].get_text() == "p7"
    np.testing.assert_allclose(ax.texts[0].get_position(), result.outliers.loc[7])
    assert ax.lines[-2].get_xdata()[0] == result.limits.t2 < 11.35  # the limit for many rows


@pytest.mark.skipif(len(plots.verbatim()["fontfamily"]) < 2, reason="no Chinese font")
def test_chinese_labels_have_their_glyphs():
    frame = measured(names=["食品", "衣着", "居住"]).assign(地区=["东部", "西部"] * 20)
    frame.iloc[0, 0] = 40
    explorer = widgets.explore(frame.set_axis([f"城{i}" for i in range(40)]))
    assert all(map(explorer.analysis.png, VIEWS))
    assert not explorer.preview().error


def test_large_tables_bound_the_shuffling_and_do_not_repeat_it(monkeypatch):
    monkeypatch.setattr("pcalearn.analysis.fitted.MOST_SHUFFLED", 6000)
    explorer = widgets.explore(datasets.factors(2000, 30, 3))
    assert "20 shuffles of a random 200 rows" in explorer.analysis.account["Components"]
    assert explorer.fit.n_components_ == 3
    monkeypatch.delattr("pcalearn.diagnostics.parallel_analysis")
    explorer.set(k=5, view="loadings")
    assert (explorer.error, explorer.scores.shape) == ("", (2000, 5))


def test_a_reader_error_loses_nothing_and_is_mended_in_the_widget(tmp_path, monkeypatch):
    explorer, frame = widgets.explore(), measured().astype(object)
    frame.iloc[3, 1] = "<b>12kg"
    upload(explorer, "it's.csv", content := frame.to_csv(index=False).encode())
    assert "&lt;b&gt;12kg" in explorer.message.value
    assert len(explorer.scores) == 342
    explorer.set(options="missing=print(1)")
    assert "Write options as in Python" in explorer.error
    explorer.set(options='missing=["<b>12kg"]')
    assert (explorer.error, len(explorer.scores)) == ("", 39)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's.csv").write_bytes(content)
    rerun(explorer)
    explorer._receive(explorer.upload, {"name": "big.csv", "tooLarge": True}, [])
    assert "Give its path" in explorer.error


def test_a_workbook_gets_a_sheet_menu(tmp_path):
    book = openpyxl.Workbook()
    for sheet, n in (book.active, 10), (book.create_sheet("Two's"), 20):
        for row in [list("abcd"), *measured(n).to_numpy().tolist()]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    explorer = widgets.explore(tmp_path / "book.xlsx")
    assert explorer.inputs["sheet"].options == ("Sheet", "Two's")
    with pytest.raises(ValueError, match="no result yet.*2 sheets"):
        explorer.save(tmp_path)
    explorer.set(sheet="Two's")
    assert len(explorer.scores) == 20
    rerun(explorer)


def test_an_impossible_choice_leaves_no_stale_result_and_reset_mends_it():
    explorer = widgets.explore()
    start = explorer.picture.value
    explorer.set(scale=False, k=3, columns=[], view="scores")
    assert "Choose columns" in explorer.error
    assert explorer.picture.value == ""
    explorer.reset()
    assert explorer.picture.value == start
    assert "numbers" in widgets.explore(pd.DataFrame({"only": list("text")})).error


def test_the_output_carries_a_picture_and_closing_removes_uploads():
    explorer = widgets.explore()
    data, _ = explorer._repr_mimebundle_()
    assert data["image/png"] in explorer.picture.value
    assert data["text/plain"] == repr(widgets.explore(measured()))
    explorer.close()
    assert not explorer._uploads.exists()


def test_a_large_upload_arrives_in_pieces_and_its_names_stay_text(browser, tmp_path):
    # Blank lines take the file past the 10 MB that Jupyter allows a message, and read quickly.
    text = measured(names=["<b>x</b>", "$a$", "c"]).to_csv(index=False)
    (tmp_path / "mine.csv").write_text(text + (" " * 999 + "\n") * 11_000)
    explorer, page = widgets.explore(measured()), browser.new_page()
    page.evaluate(  # a stand-in for the kernel connection spares starting JupyterLab
        """async (source) => {
          const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
          const send = (said, _, [piece]) => sent.push([said, new TextDecoder().decode(piece)]);
          window.sent = [];
          module.default.render({ model: { send }, el: document.body });
        }""",
        explorer.upload._esm,
    )
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    page.wait_for_function("sent.at(-1)?.[0].last")
    for message, piece in page.evaluate("sent"):
        assert len(piece) < 10e6
        explorer.upload._handle_custom_msg(message, [piece.encode()])
    assert explorer._file[0].read_bytes() == (tmp_path / "mine.csv").read_bytes()
    page.set_viewport_size({"width": 660, "height": 1000})
    page.set_content(explorer.picture.value + explorer.words.value)
    expect(page.locator("body")).to_contain_text("Used 3: <b>x</b>, $a$, c.")
    assert page.get_by_alt_text("share of the variance").bounding_box()["width"] <= 660
    page.close()


def test_the_code_for_bundled_data_runs_on_any_machine():
    assert 'read_table(datasets.path("wine"))' in widgets.explore(datasets.path("wine")).code
