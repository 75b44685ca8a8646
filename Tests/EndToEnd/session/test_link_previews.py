"""Fetching a page, from a server on this machine that also stands in for a proxy."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from testkit.files import card, photo
from testkit.session import CONFIG, write

PAGE = """<title>Grüße &amp; <b>mehr</title><meta name="description" content="In short">
<meta property="og:image" content="/a.png"><script src="/a.js"></script><img src="/b.png">"""
# An address that is reserved for documentation. Only the proxy gets to see it.
ELSEWHERE = "http://198.51.100.7"
REFUSAL = "It leads to this computer or its network, and was not fetched."


@pytest.fixture
def server(tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers["Cookie"]))
            parts = urlsplit(self.path)
            moves = {"/to": parts.query, "/loop": "/loop"}
            is_picture = parts.path == "/a.png"
            self.send_response(302 if parts.path in moves else 404 if parts.path == "/gone" else 200)
            self.send_header("Location", moves.get(parts.path, ""))
            self.send_header("Set-Cookie", "seen=yes")
            self.send_header("Content-Type", "image/png" if is_picture else "text/html; charset=windows-1252")
            self.end_headers()
            self.wfile.write(photo(tmp_path / "a.png", (60, 40)).read_bytes() if is_picture else PAGE.encode("cp1252"))
            while parts.path == "/endless" and not server.is_done:
                self.wfile.write(b" " * 65536)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.is_done, server.address = [], False, f"http://127.0.0.1:{server.server_port}"
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    yield server
    server.is_done = True
    server.shutdown()
    server.server_close()


def use_proxy(monkeypatch, address):
    for name in "http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIO_USE_PROXY_RESOLVER", "libproxy" if address else "dummy")
    monkeypatch.setenv("http_proxy", address)


def test_a_page_is_fetched_only_when_asked_and_without_cookies_or_scripts(server, monkeypatch):
    use_proxy(monkeypatch, server.address)
    assert card(ELSEWHERE + "/")["text"] == ELSEWHERE + "/" and server.asked == []
    shown = card(ELSEWHERE + "/to?/page", "--fetch", "--picture", "picture.png")
    assert shown["title"] == "198.51.100.7" and shown["text"].startswith("Grüße & mehr\nIn short\n")
    assert Image.open(Path("picture.png")).size == (60, 40)
    assert server.asked == [(ELSEWHERE + path, None) for path in ("/to?/page", "/page", "/a.png")]
    write(CONFIG, "[links]\nshow-pages = yes\n")
    assert "In short" in card(ELSEWHERE)["text"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0x7f.1", "[::ffff:127.0.0.1]", "0.0.0.0"])
def test_this_machine_is_reached_only_where_that_is_allowed(server, monkeypatch, host):
    use_proxy(monkeypatch, "")
    assert card(f"http://{host}:{server.server_port}/", "--fetch")["text"].endswith(REFUSAL) and server.asked == []
    write(CONFIG, "[links]\nallow-local = yes\n")
    assert "In short" in card(server.address, "--fetch")["text"]


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("/to?SERVER/secret", REFUSAL),
        ("/to?file:///secret", "It leads to no web page."),
        ("/loop", "It redirects too often."),
        ("/gone", "The server answers with error 404."),
        ("/endless", "In short"),
    ],
)
def test_limits(server, monkeypatch, path, says):
    use_proxy(monkeypatch, server.address)
    assert says in card(ELSEWHERE + path.replace("SERVER", server.address), "--fetch")["text"]
    assert not [asked for asked, _ in server.asked if urlsplit(asked).path == "/secret"] and len(server.asked) <= 6
