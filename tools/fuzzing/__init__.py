"""Making random programs, checking what the simplifier does to them, and shrinking those that show a fault."""
