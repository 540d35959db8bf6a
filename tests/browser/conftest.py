from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.dependencies import chromium
from tools.project import DIST

from .app import App
from .host import Host

HANG_MILLISECONDS = 60_000


@pytest.fixture(scope="session")
def browser():
    if not (DIST / "index.html").exists():
        pytest.fail("dist/ is missing: run `python3 build.py` first.")
    expect.set_options(timeout=HANG_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@contextmanager
def watched_page(browser, host, **options):
    """A page that fails its test if it throws, or if it or its worker asks another origin for anything."""
    addresses, errors = [], []
    # The tools that look at a page add styles and scripts to it. test_offline.py runs it as shipped.
    usual = {"viewport": {"width": 1100, "height": 760}, "service_workers": "block", "bypass_csp": True}
    with browser.new_context(**usual | options) as context:
        context.set_default_timeout(HANG_MILLISECONDS)
        context.on("request", lambda request: addresses.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert [url for url in addresses if not url.removeprefix("blob:").startswith(host.origin + "/")] == []
    assert errors == []


@pytest.fixture
def host():
    with closing(Host()) as host:
        yield host


@pytest.fixture
def unopened_app(browser, host):
    """For tests that set up a fault before they call `visit`."""
    with watched_page(browser, host, has_touch=True, reduced_motion="reduce") as page:
        yield App(page, host.site)


@pytest.fixture
def app(unopened_app):
    return unopened_app.visit()


@pytest.fixture(scope="session")
def started_app(browser):
    with closing(Host()) as host, watched_page(browser, host, has_touch=True) as page:
        yield App(page, host.site).visit()


@pytest.fixture
def clear(started_app):
    """Clear paper on a page that tests share, as starting Python takes longer than most of them do."""
    return started_app.reset()


def import_engine(page, host):
    """Make it somebody else's page, which has imported dist/upwrite.js as `upwrite`."""
    page.goto(host.origin + "/tests/")
    page.evaluate("async (url) => { window.upwrite = await import(url); }", host.site + "upwrite.js")


@pytest.fixture(scope="session")
def foreign_page(browser):
    with closing(Host()) as host, watched_page(browser, host) as page:
        import_engine(page, host)
        yield page
