"""Finding, reading and running the notebooks of the course."""

from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .saving import keep_pictures


class CourseError(Exception):
    """Something that the user can mend, said in a line."""


def course_notebooks() -> list[Path]:
    """Every notebook, in order: from inside an installed wheel, or beside a checkout's package."""
    package = Path(__file__).resolve().parents[1]
    folder = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    return sorted(folder.glob("*.ipynb"))


def read(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a notebook: {str(error).splitlines()[0]}") from None


def execute(notebook: Any, path: Path) -> None:
    """Run every cell in place, in a fresh kernel of this Python, in the folder of `path`."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute()
    except CellExecutionError as error:
        failed = (c for c in notebook.cells if any("ename" in o for o in c.get("outputs", [])))
        opening = next(failed).source.strip().splitlines()[0]
        raise CourseError(
            f"{path} stopped in the cell that begins `{opening}`: {error.ename}: {error.evalue}"
        ) from None


def refresh(path: Path) -> None:
    """Run a notebook and store its outputs, with nothing in it that changes from run to run."""
    notebook = read(path)
    execute(notebook, path)
    keep_pictures(notebook)
    notebook.metadata.kernelspec = {
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "name": "python3",
    }
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    # Written beside it and then moved, so that a failure cannot leave half a lesson.
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(nbformat.writes(notebook) + "\n", "utf-8", newline="\n")
    draft.replace(path)
