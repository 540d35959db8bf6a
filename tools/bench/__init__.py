"""Upwrite's own benchmarks: `tools.bench` for accuracy, and `tools.bench.speed` for time and memory."""
