"""The reference's generator writes tables and limits correctly, and refuses a template that is out of date."""

import re

import pytest

from scripts.docs import limits
from scripts.docs.markdown import ROOT, filled, table


def test_a_template_with_no_place_for_a_part_is_refused():
    with pytest.raises(ValueError, match="differ over retries"):
        filled("providers", {"services": "", "requests": "", "retries": ""})


def test_a_bar_in_a_cell_does_not_end_it():
    assert table(["a"], [["`x|<y>` or |"]]).splitlines()[-1] == "| <code>x&#124;&lt;y&gt;</code> or &#124; |"


@pytest.mark.parametrize(
    ("value", "kind", "shown"),
    [
        (2**20, "bytes", "1 MiB"),
        (15_000_000, "bytes", "15 MB"),
        (86_400, "seconds", "24 h"),
        (0.02, "seconds", "20 ms"),
    ],
)
def test_a_limit_is_shown_in_a_fitting_unit(value, kind, shown):
    assert limits.in_units(value, kind) == shown


def test_the_one_limit_that_a_prompt_sets_is_listed_at_its_value():
    (length,) = re.findall(r"world\.intro .*?truncate\((\d+)", (ROOT / "mud/narrator/prompts/rules.md").read_text())
    assert f"`intro` in a prompt | {length} characters" in limits.TEMPLATE.read_text(encoding="utf-8")
