"""Benchmarks of counting, completion and huge boards. docs/queens.md has the commands."""
