"""Sorts in the forms that run fastest on a CPU. Each gives the same bits as the sort that it replaces."""
