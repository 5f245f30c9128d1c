from mlir_passes.rules import all_rules
from tools.rule_reference import PAGE, page


def test_the_list_of_rules_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `python -m tools.rule_reference`"


def test_each_rule_has_one_row_of_five_cells():
    rows = [line.replace(r"\|", "").split("|")[1:-1] for line in page().splitlines() if line.startswith("| `")]
    assert [row[0].split("`")[1] for row in rows] == [rule.name for rule in all_rules()]
    assert all(len(row) == 5 and all(map(str.strip, row)) for row in rows)
