// Runs a piece of Python for test_runtime.py on stock Pyodide with micropip, as a JupyterLite kernel has it.
import { loadPyodide } from "/stock/pyodide.mjs";

self.onmessage = async ({ data: { micropip, code } }) => {
  try {
    const pyodide = await loadPyodide();
    await pyodide.loadPackage(micropip);
    postMessage({ result: await pyodide.runPythonAsync(code) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
