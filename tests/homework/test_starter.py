"""The starter program and notebook."""

import ast
import inspect

import nbformat
import pytest

from bjwidgets import classic
from bjwidgets.homework.prototypes import PROTOTYPES
from bjwidgets.homework.starter import write_starter

NAMES = [prototype.name for prototype in PROTOTYPES]


def functions_in(source):
    return [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]


def test_the_program_has_the_fourteen_prototypes_and_no_answers(tmp_path):
    program, _ = write_starter(tmp_path / "new" / "folder")
    functions = functions_in(program.read_text())
    assert [function.name for function in functions] == NAMES
    assert set(NAMES) == {name for name in classic.__all__ if name[0].islower()} - {"main"}
    for function in functions:
        assert ast.get_docstring(function)
        assert [ast.unparse(line) for line in function.body[1:]] == ["raise NotImplementedError"]
        parameters = [parameter.arg for parameter in function.args.args]
        ours = list(inspect.signature(getattr(classic, function.name)).parameters)
        assert parameters == [name for name in ours if name not in ("seed", "game")]


def test_each_function_needs_only_those_before_it():
    for place, name in enumerate(NAMES):
        used = getattr(classic, name).__code__.co_names
        assert not set(used) & set(NAMES[place:])


def test_the_notebook_has_the_same_functions_and_checks_each(tmp_path):
    program, path = write_starter(tmp_path)
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert all(stub in program.read_text() for stub in code[1:-1:2])
    assert code[2::2] == [f"bj.check({name})" for name in NAMES]
    assert code[-1] == "bj.check(globals())"


@pytest.mark.parametrize("changed", [0, 1])
def test_a_students_work_is_never_overwritten(tmp_path, changed):
    paths = write_starter(tmp_path)
    paths[changed].write_text("my work")
    paths[1 - changed].unlink()
    with pytest.raises(FileExistsError, match="nothing was written"):
        write_starter(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


def test_running_it_twice_is_harmless(tmp_path):
    assert write_starter(tmp_path) == write_starter(str(tmp_path))


def test_a_file_is_not_a_folder(tmp_path):
    program, _ = write_starter(tmp_path)
    with pytest.raises(NotADirectoryError, match="Name a folder"):
        write_starter(program)
