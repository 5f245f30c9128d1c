import os

# The engine then checks its invariants after every rewrite, in this process and in those that tests start.
os.environ["MLIR_PASSES_CHECKED"] = "1"
