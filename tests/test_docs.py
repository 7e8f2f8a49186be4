"""The examples in the manual run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import ttt_viz as tv
from ttt_viz.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run_and_print_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in examples(page):
        if ">>>" not in block:
            exec(compile(block, page.name, "exec"), names)
            continue
        session = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
        report = []
        doctest.DocTestRunner(optionflags=LOOSE).run(session, out=report.append, clear_globs=False)
        assert not report, "".join(report)
        names = session.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_each_command_line_in_the_manual_uses_flags_that_exist():
    lines = [line for page in PAGES for line in re.findall(r"^ttt-viz .*", text_of(page), re.M)]
    assert len(lines) > 10
    for line in lines:
        _, name, *words = re.sub(r'"[^"]*"|#.*', "", line).split()
        known = {flag for p in main.commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        used = {word.split("=")[0] for word in words if re.match(r"--?[a-z]", word)}
        assert name == "lab" or used <= known, line


def test_the_reference_lists_every_public_name_and_command():
    reference = text_of(ROOT / "docs/reference.md")
    assert [name for name in [*tv.__all__, *main.commands] if f"`{name}" not in reference] == []
