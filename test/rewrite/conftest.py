import pytest

from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import parse_options


class Watched(Observer):
    def __init__(self):
        self.names, self.reasons, self.prices = [], [], []

    def fired(self, rule, op):
        self.names.append(rule.name)

    def declined(self, rule, op, reason):
        self.reasons.append(reason)

    def priced(self, price):
        self.prices.append(price)


@pytest.fixture
def watch():
    """Runs these rules alone, or else the built-in ones. The result tells what happened, and holds the `text`."""

    def run(text, *rules, **options):
        watched, module = Watched(), read_module(text)
        before = to_text(module)
        chosen = {"rules": rules, "only": {each.group for each in rules}} if rules else {}
        run_pipeline(module.operation, parse_options({**chosen, **options, "observer": watched}))
        watched.text = to_text(module)
        watched.is_unchanged = watched.text == before
        return watched

    return run
