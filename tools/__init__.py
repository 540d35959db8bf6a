"""The steps behind build.py. Those that it imports use the standard library only."""
