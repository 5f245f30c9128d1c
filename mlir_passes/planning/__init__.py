"""Pure planners: from a small description of sizes and structure to a plan. They import no MLIR."""
