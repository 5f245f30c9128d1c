"""Code that a loop in Python has unrolled, in the forms that a loop in the program would have had."""
