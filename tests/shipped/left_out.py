"""The unit tests that cannot run on the runtime that ships, and why: a file, a test, or one case of it."""

COMMAND = "A browser has no command, so upwrite.cli does not ship."
PROCESS = "It starts another process."

LEFT_OUT = {
    "test_bench.py": "It tests the benchmarks, which start other processes.",
    "test_command.py": COMMAND,
    "test_doors.py": COMMAND,
    "test_bridge.py::test_a_trace_loads_numpy_alone_and_neither_paper": PROCESS,
    "test_pictures.py::test_input_past_a_limit_is_refused_under_caps_on_memory_and_time": PROCESS,
    "test_quadratic_first.py::test_importing_upwrite_leaves_it_out": PROCESS,
}
