"""What the build ships: the trimmed runtime, the wheel, and a site that needs no other origin."""

import ast

from tools.project import CORE, DIST, WASM_WHEELS, files_in

from .figures import PLUS, THREE_BARS, png
from .host import SUB_PATH

RUN_PYTHON = """(job) => new Promise((resolve, reject) => {
  const worker = new Worker("/tests/python-worker.js", { type: "module" });
  worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  worker.onerror = () => reject("The test's worker did not load.");
  worker.postMessage(job);
})"""


def names_used_by_the_core():
    """Every module that it imports, even inside a function, and every `np.name`: NumPy loads some late."""
    modules, numpy_names = set(), set()
    for file in files_in(CORE, "*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Import(names=names):
                    modules.update(alias.name for alias in names)
                case ast.ImportFrom(module=module, level=0):
                    modules.add(module)
                case ast.Attribute(value=ast.Name(id="np"), attr=name):
                    numpy_names.add(name)
    return sorted(name for name in modules if not name.startswith("PIL")), sorted(numpy_names)


def test_the_trimmed_runtime_has_all_that_the_core_names(foreign_page):
    modules, numpy_names = names_used_by_the_core()
    assert "numpy" in modules and numpy_names
    code = f"""
import importlib, sys, numpy
for name in {modules}: importlib.import_module(name)
for name in {numpy_names}: getattr(numpy, name)
sys.platform"""
    [loader] = DIST.glob("app-*/engine/python.js")
    shipped = SUB_PATH + loader.relative_to(DIST).as_posix()
    assert foreign_page.evaluate(RUN_PYTHON, {"shipped": shipped, "code": code}) == "emscripten"


def test_the_wheel_installs_into_stock_pyodide_and_traces(foreign_page):
    origin = foreign_page.evaluate("location.origin")
    [micropip], [numpy] = (WASM_WHEELS.glob(f"{name}-*.whl") for name in ("micropip", "numpy"))
    [wheel] = DIST.glob("upwrite-*.whl")
    code = f"""
import micropip
await micropip.install("{origin}/wheels/{numpy.name}")
await micropip.install("{origin}{SUB_PATH}{wheel.name}")
import upwrite
upwrite.save(upwrite.trace(upwrite.ink_from_pen({PLUS}, pen_width=4)), "plus.svg")
open("plus.svg").read()"""
    svg = foreign_page.evaluate(RUN_PYTHON, {"micropip": f"{origin}/wheels/{micropip.name}", "code": code})
    assert svg.count("<path") == 2


def test_a_whole_visit_only_reads_files_under_the_sites_own_path(unopened_app, host):
    requests = []
    unopened_app.page.context.on("request", lambda request: requests.append((request.method, request.url)))
    app = unopened_app.visit()
    app.write(PLUS)
    app.open("bars.png", png(THREE_BARS))
    app.expect_status("3 strokes")
    app.download()
    sent = [(method, url) for method, url in requests if not url.startswith("blob:")]
    assert any(url.endswith(".wasm") for _, url in sent), "the worker's requests must be seen too"
    assert all(method == "GET" and url.startswith(host.site) and "?" not in url for method, url in sent)
