"""The rules that replace what a back end lacks or gets wrong."""
