"""Each tutorial does what it shows, and the runner notices when one does not."""

import shutil

import pytest

from tests.docs.tutorial_runner import ROOT, Reader

needs_telnet = pytest.mark.skipif(not shutil.which("telnet"), reason="telnet is not installed")


@pytest.mark.parametrize("page", sorted((ROOT / "docs/tutorials").glob("*.md")), ids=lambda page: page.stem)
def test_a_tutorial_goes_as_shown(page, tmp_path):
    if "$ telnet" in page.read_text(encoding="utf-8") and not shutil.which("telnet"):
        pytest.skip("telnet is not installed")
    Reader(tmp_path).follow(page)


def follow(folder, text, **options):
    (folder / "page.md").write_text(text, encoding="utf-8")
    Reader(folder, **options).follow(folder / "page.md")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```console\n$ echo one\ntwo\n```", "page.md:2: after 'echo one'"),
        ("```console\n$ echo one two\none\n```", "the reader saw: echo one two one two"),
        ("```console\n$ echo unshown\n$ true\n```", "page.md:2:"),
        ("<!-- varies: 7 -->\n```console\n$ echo 1\n7\n$ echo 2\n7\n```", "page.md:5:"),
        ("```sh\nfalse\n```", "page.md:1: this block is neither"),
    ],
)
def test_a_page_that_has_rotted_fails_at_its_line(tmp_path, text, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow(tmp_path, text, patience=2)


def test_a_value_that_varies_is_carried_into_later_lines_and_files(tmp_path):
    page = """
<!-- varies: ABC -->
```console
$ echo code $((6 * 7)).
code ABC.
$ echo ABC > typed
```
```text title="written"
ABC
```
<!-- append -->
```text title="written"
more
```
<!-- not run -->
```console
$ rm typed
```
"""
    follow(tmp_path, page)
    assert [(tmp_path / name).read_text() for name in ("typed", "written")] == ["42\n", "42\nmore\n"]


@needs_telnet
def test_two_players_meet_on_a_server_in_a_third_terminal(tmp_path):
    page = """
```console title="Server"
$ .venv/bin/mud serve
[…]
Ready. Play Hearthwick at http://127.0.0.1:4080/ […] --host 0.0.0.0
```
```console title="Ada"
$ telnet localhost 4000
[…]
> create Ada blue-heron-7
[…]
```
```console title="Ben"
$ telnet localhost 4000
[…]
> create Ben grey-otter-9
[…]
> say hello
You say, "hello"
```
```console title="Ada"
Ben says, "hello"
```
```console title="Server"
^C
[…]
Stopped.
```
"""
    follow(tmp_path, page)
    assert (tmp_path / "data").is_dir()
