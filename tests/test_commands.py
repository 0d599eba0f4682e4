"""`pcalearn start` and `pcalearn refresh`, short of a browser."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from pcalearn.course import start
from pcalearn.course.cli import main
from pcalearn.course.notebooks import course_notebooks


def test_start_keeps_work_restores_gaps_and_announces_editions(tmp_path, monkeypatch):
    sources = [shutil.copy(path, tmp_path) for path in course_notebooks()[:2]]
    monkeypatch.setattr(start, "course_notebooks", lambda: sorted(tmp_path.glob("*.ipynb")))
    folder = tmp_path / "my course"
    start.copy_course(folder)
    first, second = sorted(folder.glob("*.ipynb"))
    first.write_text("my work")
    second.unlink()
    assert start.copy_course(folder) == [f"Copied {second.name} to {folder}."]
    assert second.read_bytes() == course_notebooks()[1].read_bytes()
    assert start.copy_course(folder) == []

    nbformat.write(new_notebook(cells=[new_code_cell("revised")]), sources[0])
    for _ in range(2):
        (news,) = start.copy_course(folder)
        assert f"newer edition of {first.name}" in news and "rename" in news
    assert first.read_text() == "my work"
    first.rename(folder / "mine.ipynb")
    start.copy_course(folder)
    assert "revised" in first.read_text()
    assert start.copy_course(folder) == []


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"^pcalearn: cannot write to .*FOLDER$"):
        main(["start", str(tmp_path / "file" / "course")])


def test_refresh_stores_pictures_and_is_repeatable(tmp_path):
    path = tmp_path / "lesson.ipynb"
    cell = new_code_cell("from pcalearn import widgets\nwidgets.basis()")
    nbformat.write(new_notebook(cells=[cell]), path)
    main(["refresh", str(path)])
    once = path.read_bytes()
    main(["refresh", str(path)])
    assert path.read_bytes() == once
    assert nbformat.read(path, 4).cells[0].outputs[0].data.keys() == {"image/png", "text/plain"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (nbformat.writes(new_notebook(cells=[new_code_cell("1 / 0")])), "`1 / 0`: ZeroDivision"),
        ("a,b\n1,2", "is not a notebook"),
    ],
    ids=["failing cell", "not a notebook"],
)
def test_a_failed_refresh_changes_nothing(tmp_path, text, message):
    path = tmp_path / "lesson.ipynb"
    path.write_text(text)
    with pytest.raises(SystemExit, match=message):
        main(["refresh", str(path)])
    assert path.read_text() == text
