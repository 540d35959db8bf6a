// Usage: node compile-bytecode.js FOLDER. Writes a .pyc without docstrings beside each .py file.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // lines, but no columns
pyodide.mountNodeFS("/sources", process.argv[2]);
const compiled = pyodide.runPython(`
import compileall, py_compile
compileall.compile_dir(
    "/sources", stripdir="/sources", legacy=True, optimize=2, quiet=1,
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)`);
process.exitCode = compiled ? 0 : 1;
