"""What the build ships: the trimmed runtime, the wheel, and a site that needs no other origin."""

import ast

from tools.project import CORE, DIST, WASM_WHEELS, files_in

from .conftest import import_engine, watched_page
from .figures import PLUS, THREE_BARS, picture, png, sideways_jpeg
from .host import SUB_PATH
from .test_engine import PEN_PLUS, trace_file, word_file

RUN_PYTHON = """(job) => new Promise((resolve, reject) => {
  const worker = new Worker("/tests/python-worker.js", { type: "module" });
  worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  worker.onerror = () => reject("The test's worker did not load.");
  worker.postMessage(job);
})"""


def engine_worker(page):
    return [worker for worker in page.workers if worker.url.endswith("/engine/worker.js")][-1]


def in_python(page, code):
    """Run it in the page's own worker."""
    page.evaluate("upwrite.preload()")
    script = "async (code) => (await (await import(location.href)).python).pyodide.runPython(code)"
    return engine_worker(page).evaluate(script, code)


def names_used_by_the_core():
    """Every module that it imports, even inside a function, and every `np.name`: NumPy loads some late."""
    modules, numpy_names = set(), set()
    for file in (file for file in files_in(CORE, "*.py") if CORE / "cli" not in file.parents):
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
    assert in_python(foreign_page, code) == "emscripten"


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


def test_only_rarer_work_fetches_the_rest_and_a_failure_can_be_retried(browser, host):
    def rest():
        return {path.rpartition("/")[2] for path in host.asked if path.endswith("-rest.pack")}

    with watched_page(browser, host) as page:
        import_engine(page, host)
        assert len(trace_file(page, "word.png", word_file("word.png"))["strokes"]) > 2
        assert len(trace_file(page, "bars.jpg", sideways_jpeg(picture(THREE_BARS)))["strokes"]) == 3
        assert trace_file(page, "cut.png", png(THREE_BARS)[:40])["code"] == "input"
        drawing = page.evaluate("(pen) => upwrite.trace(pen, { onLayer() {} })", PEN_PLUS)
        assert rest() == set()

        export = "(drawing) => upwrite.exportDrawing(drawing, 'inkml').catch((error) => error.code)"
        host.cut_short.add("core-rest.pack")
        assert page.evaluate(export, drawing) == "load"
        host.cut_short.clear()
        assert page.evaluate(export, drawing).count("<trace ") == 2


def test_modules_that_were_put_off_work_when_they_are_needed(foreign_page):
    code = """
import io, pathlib, zipfile, numpy as np
with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive: archive.writestr("a", "text")
np.save(saved := io.BytesIO(), np.array([{"b": 2}]))
repr([
    np.polyfit([0, 1, 2], [1, 3, 5], 1).round(6).tolist(),
    np.unique(np.ma.array([2, 1, 9], mask=[0, 0, 1])).tolist(),
    np.ma.is_masked(np.ma.masked),
    np.load(io.BytesIO(saved.getvalue()), allow_pickle=True).tolist(),
    np.zeros(3).ctypes.shape[0],
    zipfile.ZipFile(file).read("a"),
    "é".encode("mac_roman"),
])"""
    expected = [[2.0, 1.0], [1, 2, None], True, [{"b": 2}], 3, b"text", b"\x8e"]
    assert in_python(foreign_page, code) == repr(expected)


def test_traces_and_refusals_leave_nothing_behind(foreign_page):
    def objects_after(count):
        for _ in range(count):
            trace_file(foreign_page, "bars.png", png(THREE_BARS))
            trace_file(foreign_page, "note.txt", b"hello")
        return in_python(foreign_page, "import gc; gc.collect(); len(gc.get_objects())")

    settled = objects_after(2)
    assert objects_after(10) - settled < 10
