"""Who is the owner and who is a visitor: through a real nginx, Chromium and a second account."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from umwe.core.errors import InputError
from umwe.ui import serve
from umwe.ui.common import rights, uploads
from umwe.ui.common.rights import accounts, connection

NOBODY = 65534
PUBLIC_NAME = "umwe.localhost"  # Browsers resolve it to loopback themselves.
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
# Only what a WebSocket needs: no Host, and no forwarding header.
BARE_PROXY = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://127.0.0.1:{target};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }}
    }}
}}
"""
# It passes bytes on unchanged, from a socket of the account that runs it, as `ssh -L` does.
TUNNEL = """
import os, socket, sys, threading
port, target, account = map(int, sys.argv[1:])
"".encode("idna")  # Loaded now, since the other account may be unable to read Python's files.
os.setuid(account)
def pump(source, sink):
    while data := source.recv(65536):
        sink.sendall(data)
with socket.create_server(("127.0.0.1", port)) as listener:
    while True:
        ends = listener.accept()[0], socket.create_connection(("127.0.0.1", target))
        for pair in (ends, ends[::-1]):
            threading.Thread(target=pump, args=pair, daemon=True).start()
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's table of sockets")
as_root = pytest.mark.skipif(
    sys.platform != "linux" or os.getuid() != 0, reason="only root can act as another account"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, **options):
    """Run a server, and wait until its port answers."""
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


@contextmanager
def app_started(folder, *arguments):
    """Run a command that serves the app, and give its port and a reader of its owner link."""
    port, terminal = free_port(), folder / "terminal.txt"
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "UMWE_HOME": str(folder)}

    def owner_link():
        return next(word for word in terminal.read_text("utf-8").split() if "?owner#" in word)

    with (
        terminal.open("wb") as output,
        listening([sys.executable, "-m", *arguments, port], port, env=environment, stdout=output),
    ):
        yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}", owner_link=owner_link)


@contextmanager
def tunnel(app, account):
    port = free_port()
    command = [sys.executable, "-c", TUNNEL, port, app.port, account]
    with listening(command, port, stderr=subprocess.DEVNULL):
        yield f"http://localhost:{port}"


@pytest.fixture(scope="module")
def plain_app(tmp_path_factory):
    command = "streamlit", "run", serve.APP / "app.py", "--server.port"
    with app_started(tmp_path_factory.mktemp("plain"), *command) as app:
        yield app


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def expect_rights(page, full):
    """Check the Data page, which takes a path on the server from the owner alone."""
    path_box = page.get_by_role("textbox", name="path on this machine")
    read_only = page.get_by_text("read-only")
    expect((path_box if full else read_only).first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(read_only if full else path_box).to_have_count(0)


def at(link, address):
    """Move the printed link to another address of the same server, and to the Data page."""
    return f"{address}/Data?{link.partition('?')[2]}"


@pytest.mark.browser
@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_behind_a_bare_nginx_only_the_secret_link_gives_rights(page, browser, tmp_path):
    port = free_port()
    public = f"http://{PUBLIC_NAME}:{port}"
    with app_started(tmp_path, "umwe", "app", "--name", PUBLIC_NAME, "--port") as app:
        (tmp_path / "nginx.conf").write_text(BARE_PROXY.format(port=port, target=app.port), "utf-8")
        secret = app.owner_link().partition("#")[2]
        # This nginx runs under the app's own account, so its sockets look like the owner's.
        with listening([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"], port):
            page.goto(f"{public}/Data")
            expect_rights(page, full=False)
            page.goto(f"{public}/Data?owner#guessed")
            expect(page.get_by_text("wrong or out of date")).to_be_visible()
            expect_rights(page, full=False)
            page.goto(f"{app.url}/Data")  # Nor does a request with no trace of a proxy count.
            expect(page.get_by_text("open the owner link")).to_be_visible()
            expect_rights(page, full=False)

            page.goto(at(app.owner_link(), public))
            expect_rights(page, full=True)
            assert "owner" not in page.url and secret not in page.url
            assert secret not in page.content() + str(page.context.cookies())
            history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
            assert not any(secret in entry["url"] for entry in history["entries"])
            page.reload()
            expect_rights(page, full=True)

            with browser.new_context() as somebody_else:
                other_page = somebody_else.new_page()
                other_page.goto(page.url)
                expect_rights(other_page, full=False)
    log = (tmp_path / "access.log").read_text("utf-8")  # It has each request's Referer too.
    assert "/Data?owner" in log and secret not in log


@pytest.mark.browser
@on_linux
def test_the_owner_needs_no_link_directly_or_through_their_own_tunnel(plain_app, page):
    page.goto(f"{plain_app.url}/Data")
    expect_rights(page, full=True)
    with tunnel(plain_app, os.getuid()) as url:
        page.goto(f"{url}/Data")
        expect_rights(page, full=True)


@pytest.mark.browser
@as_root
def test_another_account_is_a_visitor_and_is_told_how_the_owner_gets_in(plain_app, page):
    with tunnel(plain_app, NOBODY) as url:
        page.goto(f"{url}/Data")
        expect(page.get_by_text("open the owner link")).to_be_visible()
        expect_rights(page, full=False)
        page.goto(plain_app.owner_link().replace(plain_app.url, url))  # The home page, as printed.
        expect(page.get_by_role("link", name="Data").first).to_be_visible()
        assert "owner" not in page.url and "#" not in page.url
        page.get_by_role("link", name="Data").first.click()
        expect_rights(page, full=True)


@pytest.mark.parametrize(
    ("headers", "local"),
    [
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, True),
        ({"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ({"Host": "localhost:8501", "Origin": "http://localhost:9999"}, False),
        ({"Host": "127.0.0.1:8501", "Origin": "https://umwe.example.org"}, False),
        ({"Host": "rebound.example.org:8501", "Origin": "http://rebound.example.org:8501"}, False),
        ({"Host": "localhost.example.org"}, False),
        ({"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}, False),
        ({"Host": "[::1"}, False),
        ({}, False),
    ],
)
def test_a_local_request_is_unforwarded_and_from_the_apps_own_page(headers, local):
    assert connection.is_local_request(headers) is local


@pytest.mark.parametrize(
    ("host", "names", "private"),
    [
        ("127.0.0.1", [], True),
        ("::1", [], True),
        ("localhost", [], True),
        ("0.0.0.0", [], False),
        ("::", [], False),
        ("127.0.0.1", ["umwe.example.org:8443"], False),
        ("127.0.0.1", ["localhost"], False),
    ],
)
def test_only_a_server_on_loopback_with_no_public_name_trusts_connections(
    host, names, private, monkeypatch, capsys
):
    flags = []
    monkeypatch.setattr(serve.cli, "main", lambda arguments, **_: flags.extend(arguments))
    monkeypatch.setattr(serve.Thread, "start", lambda thread: None)
    serve.serve(host, 8501, names, allow_training=False)

    def option(name):
        values = [flag.partition("=")[2] for flag in flags if flag.startswith(f"--{name}=")]
        return values[0] if name == "server.address" else values

    monkeypatch.setattr(connection.st, "get_option", option)
    assert connection.is_private_server() is private
    assert ("?owner#" in capsys.readouterr().out) is not private


def test_a_name_that_is_no_hosts_is_refused():
    with pytest.raises(InputError, match="--name"):
        serve.serve("127.0.0.1", 8501, ["[oops"], allow_training=False)


@on_linux
@pytest.mark.parametrize(
    ("bound", "dialled"), [("127.0.0.1",) * 2, ("::1",) * 2, ("127.0.0.1", "::ffff:127.0.0.1")]
)
def test_a_sockets_account_is_found_while_it_is_open_and_not_after(bound, dialled):
    try:
        family = socket.AF_INET6 if ":" in bound else socket.AF_INET
        listener = socket.create_server((bound, 0), family=family)
        client = socket.create_connection((dialled, listener.getsockname()[1]))
    except OSError:
        pytest.skip("needs IPv6")
    with listener, client, listener.accept()[0] as accepted:
        ends = accepted.getpeername()[:2], accepted.getsockname()[:2]
        assert accounts.socket_account(*ends) == os.getuid()
        client.close()
        assert accounts.socket_account(*ends) is None


@pytest.mark.parametrize(
    ("system", "app_account", "client_account", "owner"),
    [
        ("linux", 1000, 1000, True),
        ("linux", 1000, 1001, False),
        ("linux", 1000, 0, False),  # Such as a proxy that root runs.
        ("linux", 1000, None, False),
        ("linux", 0, 1002, True),  # The one who ran sudo.
        ("linux", 0, 1001, False),
        ("linux", 1000, 1002, False),
        ("wsl", 1000, None, True),
        ("wsl", 1000, 0, True),
        ("wsl", 1000, 1001, False),
        ("darwin", 501, None, True),
        ("win32", None, None, True),
    ],
)
def test_which_accounts_are_the_owners(system, app_account, client_account, owner, monkeypatch):
    kernel = "6.6.87.2-microsoft-standard-WSL2" if system == "wsl" else "6.8.0-generic"
    for name, stand_in in {
        "sys": SimpleNamespace(platform=system.replace("wsl", "linux")),
        "platform": SimpleNamespace(release=lambda: kernel),
        "os": SimpleNamespace(getuid=lambda: app_account, environ={"SUDO_UID": "1002"}),
        "socket_account": lambda client, server: client_account,
    }.items():
        monkeypatch.setattr(accounts, name, stand_in)
    assert accounts.is_owners_socket(("127.0.0.1", 50000), ("127.0.0.1", 8501)) is owner


def test_a_browser_that_disconnects_while_its_page_runs_gains_no_rights(monkeypatch):
    context = SimpleNamespace(session_id="gone")
    for module in (rights, connection):
        monkeypatch.setattr(module, "get_script_run_ctx", lambda **_: context)
    server = SimpleNamespace(get_client=lambda session: None)
    monkeypatch.setattr(connection.runtime, "get_instance", lambda: server)
    assert rights.full_rights() is False


def test_only_the_owners_large_uploads_are_read(monkeypatch):
    content = bytes(6 * 2**20)
    upload = SimpleNamespace(name="big.txt", size=len(content), getbuffer=lambda: content)
    monkeypatch.setattr(rights, "full_rights", lambda: False)
    with pytest.raises(InputError, match="up to 5 MB"), uploads.as_file(upload):
        pass
    monkeypatch.setattr(rights, "full_rights", lambda: True)
    with uploads.as_file(upload) as path:
        assert path.stat().st_size == len(content)
