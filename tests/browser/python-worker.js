// Runs a piece of Python for test_runtime.py, on the runtime that ships or on stock Pyodide.

/** Pyodide with micropip, as a JupyterLite kernel has it. */
async function startStock(micropip) {
  const { loadPyodide } = await import("/stock/pyodide.mjs");
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(micropip);
  return pyodide;
}

async function startShipped(module) {
  return (await import(module)).loadRuntime(() => {});
}

self.onmessage = async ({ data: { shipped, micropip, code } }) => {
  try {
    const pyodide = await (shipped ? startShipped(shipped) : startStock(micropip));
    postMessage({ result: await pyodide.runPythonAsync(code) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
