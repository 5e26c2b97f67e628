import pytest

from support import VALID, Folder


@pytest.fixture
def folder(tmp_path):
    """Its path has a space, and so has that of the graders' scratch folders."""
    folder = Folder(tmp_path / "with space")
    (folder / "tmp").mkdir()
    folder.variables["TMPDIR"] = str(folder / "tmp")
    yield folder
    assert not list((folder / "tmp").iterdir()), "a scratch folder was left behind"


@pytest.fixture(params=["bubblewrap", "landlock"])
def sandbox(request, folder):
    folder.write({"probe/valid": VALID})
    done = folder.run("grade-program", "--sandbox", request.param, "--repeat=1", "sudoku", "probe")
    # Only what the machine lacks is a reason to skip. Any other refusal is a fault.
    lacks = ("needs Linux", "not installed", "namespace", "Operation not permitted", "uid map")
    if done.returncode == 2 and any(words in done.stderr for words in lacks):
        pytest.skip(done.stderr.strip())
    assert done.returncode == 0, done.stdout + done.stderr
    return request.param
