"""What several families of rules share. It defines no rule."""
