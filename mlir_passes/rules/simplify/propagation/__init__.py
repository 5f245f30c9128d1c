"""Moving broadcasts, transposes, reshapes and slices across the ops that compute."""
