import pytest

from mlir_passes import simplify_text

ROUND_TRIP = """
func.func @main(%x: tensor<2xf32>, %y: tensor<8xf32>) -> tensor<2xf32> {
  %set = tensor.insert_slice %x into %y[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %got = tensor.extract_slice %set[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %got : tensor<2xf32>
}
"""


def test_tensor_ops_are_canonicalized():
    assert "return %arg0" in simplify_text(ROUND_TRIP)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ROUND_TRIP, {"disable": "tensor"}),
        (ROUND_TRIP, {"only": "neutral"}),
        (ROUND_TRIP.replace("%set[3] [2] [1]", '%set[3] [2] [1] {mhlo.sharding = "{replicated}"}'), {}),
        (
            ROUND_TRIP.replace("return", "%other = math.absf %got : tensor<2xf32>\nreturn").replace(
                "n %got", "n %other"
            ),
            {},
        ),
    ],
    ids=["disabled", "not chosen", "sharded", "other dialect"],
)
def test_it_does_not_run_where_it_could_do_what_was_not_asked(text, options):
    assert "tensor.extract_slice" in simplify_text(text, **options)
