import gzip
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from ipaddress import ip_address

import pytest

from annotation.polling.outbound import Refused, Unreachable, checked_address, is_public, request

NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.100 192.168.1.1 224.0.0.1
255.255.255.255 :: ::1 fd00::1 fe80::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
2002:a00:1:: 2001::1"""


def test_only_addresses_on_the_public_internet_are_public():
    assert [text for text in NOT_PUBLIC.split() if is_public(ip_address(text))] == []
    assert all(
        is_public(ip_address(text)) for text in ["93.184.215.14", "2a00:1450::1", "64:ff9b::5db8:d70e"]
    )


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.1", "2130706433", "[::1]"])
def test_a_private_host_is_refused_however_it_is_written(host):
    with pytest.raises(Refused, match="VANGNET_ALLOWED_PRIVATE_HOSTS"):
        checked_address(host, 80)


@pytest.mark.parametrize("entry", ["LocalHost", "127.0.0.1", "127.0.0.0/8"])
def test_the_allow_list_takes_names_addresses_and_networks(settings, entry):
    settings.ALLOWED_PRIVATE_HOSTS = [entry]
    assert checked_address("localhost", 80) == "127.0.0.1"
    with pytest.raises(Refused):
        checked_address("10.0.0.1", 80)


@pytest.mark.parametrize("url", ["", "forum.example", "ftp://127.0.0.1/", "http://", "http://a:b:c/"])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(Refused, match="https://"):
        request("GET", url)


def test_the_name_is_looked_up_once_and_sent_as_the_host(site, monkeypatch):
    names, look_up = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: names.append(a[0]) or look_up(*a, **k))
    site.pages["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b"hallo"))
    assert request("GET", f"http://localhost:{site.server_port}").body == b"hallo"
    assert names == ["localhost", "127.0.0.1"]
    assert site.requests[0].headers["Host"] == f"localhost:{site.server_port}"


def test_every_redirect_is_checked(serve, settings):
    settings.ALLOWED_PRIVATE_HOSTS = ["localhost"]
    site, other = serve(), serve()
    site.pages["/"] = (302, {"Location": other.url}, "")
    with pytest.raises(Refused):
        request("GET", f"http://localhost:{site.server_port}")
    assert other.requests == []


def test_credentials_follow_a_redirect_only_within_their_host(serve):
    site, other = serve(), serve()
    site.pages = {"/": (301, {"Location": "/next"}, ""), "/next": (302, {"Location": other.url}, "")}
    request("GET", site.url.replace("//", "//me:secret@"), headers={"Api-Key": "secret"})
    sent = [(one.headers["Api-Key"], one.headers["Authorization"]) for one in site.requests + other.requests]
    assert sent == [("secret", "Basic bWU6c2VjcmV0")] * 2 + [(None, None)]


def test_a_post_follows_no_redirect_and_a_get_not_forever(site):
    site.pages["/"] = (307, {"Location": "/"}, "")
    assert request("POST", site.url, body=b"{}").status == 307
    assert [one.body for one in site.requests] == [b"{}"]
    with pytest.raises(Unreachable, match="redirects more than 5"):
        request("GET", site.url)


def test_the_size_cap_counts_unpacked_bytes(site):
    site.pages["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2_000_000)))
    with pytest.raises(Unreachable, match="larger than 1 MB"):
        request("GET", site.url, max_bytes=1_000_000)


def test_half_an_answer_is_no_answer(site):
    site.pages["/"] = (200, {"Content-Length": 100}, "half")
    with pytest.raises(Unreachable, match="broke off"):
        request("GET", site.url)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nServer: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_trickling_answer_runs_out_of_time(site, start):
    def trickle(handler):
        with suppress(OSError):
            handler.wfile.write(start)
            while True:
                handler.wfile.write(b"a")
                time.sleep(0.02)

    site.pages["/"] = trickle
    with pytest.raises(Unreachable, match="too long"):
        request("GET", site.url, timeout=0.2)


def test_a_certificate_must_be_trusted_and_name_the_host(serve, tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost"
    subprocess.run([*command.split(), "-keyout", tmp_path / "key", "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, tmp_path / "key")
    port = serve(tls).server_port
    with pytest.raises(Unreachable, match="certificate"):
        request("GET", f"https://localhost:{port}")
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    assert request("GET", f"https://localhost:{port}").status == 404
    with pytest.raises(Unreachable, match="certificate"):
        request("GET", f"https://127.0.0.1:{port}")
