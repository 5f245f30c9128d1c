"""StableHLO ops on dynamic shapes."""
