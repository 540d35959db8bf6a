"""A worker that dies or stalls is replaced, and its jobs still finish."""

from contextlib import closing

import pytest

from .conftest import import_engine, watched_page
from .host import Host
from .test_engine import PEN_PLUS

# Each of the page's seconds takes `tick` milliseconds, so that a test need not wait out a real stall.
QUICK_CLOCK = """{
  const { setInterval } = window;
  window.tick = 1000;
  window.setInterval = (action) => setInterval(action, window.tick);
}"""
START = """(pen) => {
  window.stages = [];
  window.job = upwrite.trace(pen, { onLayer: ({ stage }) => stages.push(stage) })
    .then(({ strokes }) => [strokes.length, stages], (error) => [error.code, error.message]);
}"""
# The fault strikes once the job is under way, and the page has had some of its messages.
AFTER_INK = """() => {
  const post = postMessage;
  self.postMessage = (reply) => { post(reply); if (reply.message?.stage === "net") { %s } };
}"""


@pytest.fixture(scope="module")
def page(browser):
    with closing(Host()) as host, watched_page(browser, host) as page:
        page.add_init_script(QUICK_CLOCK)
        import_engine(page, host)
        yield page


@pytest.mark.parametrize(("fault", "tick"), [("close();", 1000), ("for (;;);", 60)])
def test_the_job_finishes_on_a_new_worker_and_repeats_no_message(page, fault, tick):
    page.evaluate(START, PEN_PLUS)
    undisturbed = page.evaluate("job")
    page.workers[-1].evaluate(AFTER_INK % fault)
    page.evaluate("async (ms) => { await new Promise((done) => setTimeout(done, 1100)); tick = ms; }", tick)
    with page.expect_worker():
        page.evaluate(START, PEN_PLUS)
    assert page.evaluate("job") == undisturbed
    assert undisturbed[0] == 2


def test_a_job_that_kills_two_workers_fails_plainly(page):
    page.evaluate("upwrite.preload()")
    page.workers[-1].evaluate(AFTER_INK % "close();")
    with page.expect_worker() as second:
        page.evaluate(START, PEN_PLUS)
    second.value.evaluate(AFTER_INK % "close();")
    code, message = page.evaluate("job")
    assert code == "internal" and "ink is unchanged" in message
