"""What every rewrite must pass, whichever rule proposes it. Each check gives a reason to decline, or None."""
