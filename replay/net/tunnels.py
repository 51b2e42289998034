"""Passing an app's traffic on to a host that is no model's, without reading it."""

import asyncio
import socket
from base64 import b64encode
from contextlib import closing, suppress

from aiohttp import web
from yarl import URL

ESTABLISHED = b"HTTP/1.1 200 Connection established\r\n\r\n"
UNREACHABLE = (OSError, EOFError, ValueError, asyncio.LimitOverrunError)
_PIECE = 1 << 16
_SOCKS = "socks5"
_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def taken_over(request: web.BaseRequest) -> socket.socket:
    """Return the request's connection, which the server lets go of. That cancels its handler."""
    assert request.transport
    connection: socket.socket = request.transport.get_extra_info("socket").dup()
    connection.setblocking(False)
    request.transport.abort()
    return connection


async def begins_with_tls(connection: socket.socket) -> bool:
    """Return whether the client starts a handshake. Node tunnels plain HTTP too."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK) == b"\x16"


async def tunnel_to(target: URL, proxy: str | None) -> _Streams:
    """Return a connection to the target, through `proxy` if there is one."""
    if not proxy:
        return await asyncio.open_connection(target.raw_host, target.port)
    reader, writer = await _connect_to_proxy(URL(proxy))
    try:
        ask = _ask_socks if proxy.startswith(_SOCKS) else _ask_http
        await ask(reader, writer, target, URL(proxy))
    except BaseException:
        writer.close()
        raise
    return reader, writer


async def splice(connection: socket.socket, far: _Streams) -> None:
    """Copy bytes both ways, until the far end has no more."""
    with closing(far[1]):
        reader, writer = await asyncio.open_connection(sock=connection)
        upward = asyncio.create_task(_copy(reader, far[1]))
        try:
            await _copy(far[0], writer)
        finally:
            upward.cancel()
            writer.close()
        await writer.wait_closed()


async def send_on(request: web.BaseRequest, target: URL, proxy: str | None) -> _Streams:
    """Send a plain HTTP request to its host, and return the connection on which the answer comes.

    It is for this request alone, since the client's next one may be to a model.
    """
    dropped = ("connection", "keep-alive", "proxy-connection", "proxy-authorization", "expect")
    headers = [pair for pair in request.headers.items() if pair[0].lower() not in dropped]
    headers.append(("Connection", "upgrade, close" if "upgrade" in request.headers else "close"))
    if proxy and not proxy.startswith(_SOCKS):
        reader, writer = await _connect_to_proxy(URL(proxy))
        head = _head(f"{request.method} {request.raw_path}", [*headers, *_login(URL(proxy))])
    else:
        reader, writer = await tunnel_to(target, proxy)
        head = _head(f"{request.method} {target.raw_path_qs}", headers)
    chunked = "transfer-encoding" in request.headers
    try:
        writer.write(head)
        async for piece in request.content.iter_any():
            writer.write(b"%x\r\n%b\r\n" % (len(piece), piece) if chunked else piece)
            await writer.drain()
        writer.write(b"0\r\n\r\n" if chunked else b"")
    except BaseException:
        writer.close()
        raise
    return reader, writer


async def send_back(connection: socket.socket, far: _Streams) -> None:
    """Give the client the answer to `send_on`'s request, and end its connection."""
    with closing(far[1]):
        loop = asyncio.get_running_loop()
        while (head := await far[0].readuntil(b"\r\n\r\n"))[9:10] == b"1":
            await loop.sock_sendall(connection, head)
            if head[9:12] == b"101":
                await splice(connection, far)
                return
        lines = [e for e in head.split(b"\r\n") if e and not e.lower().startswith(b"connection:")]
        piece = b"\r\n".join([*lines, b"Connection: close\r\n\r\n"])
        while piece:
            await loop.sock_sendall(connection, piece)
            piece = await far[0].read(_PIECE)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while piece := await reader.read(_PIECE):
            writer.write(piece)
            await writer.drain()
    with suppress(OSError):
        if writer.can_write_eof():
            writer.write_eof()


async def _connect_to_proxy(proxy: URL) -> _Streams:
    if proxy.scheme not in ("http", "https", "socks5", "socks5h"):
        raise ConnectionError("your own proxy is neither an HTTP nor a SOCKS 5 one")
    port = proxy.port or 1080
    return await asyncio.open_connection(proxy.raw_host, port, ssl=proxy.scheme == "https")


async def _ask_http(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: URL, proxy: URL
) -> None:
    authority = f"{target.host_subcomponent}:{target.port}"
    writer.write(_head(f"CONNECT {authority}", [("Host", authority), *_login(proxy)]))
    status = int((await reader.readuntil(b"\r\n\r\n"))[9:12])
    if not 200 <= status < 300:
        raise ConnectionError(f"your own proxy answered {status}")


async def _ask_socks(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: URL, proxy: URL
) -> None:
    """Ask for a connection as RFC 1928 says, with the login of RFC 1929."""

    def counted(text: str | None) -> bytes:
        data = (text or "").encode()
        return bytes([len(data)]) + data

    async def send(message: bytes) -> int:
        writer.write(message)
        _version, code = await reader.readexactly(2)
        return code

    no_login, by_password = 0, 2
    code = await send(bytes([5, 2, no_login, by_password]))
    if code == by_password:
        code = await send(b"\1" + counted(proxy.user) + counted(proxy.password))
    connect_by_name, port = bytes([5, 1, 0, 3]), (target.port or 0).to_bytes(2)
    if code := code or await send(connect_by_name + counted(target.raw_host) + port):
        raise ConnectionError(f"your own proxy refused, with SOCKS code {code}")
    _reserved, kind, first = await reader.readexactly(3)
    rest_of_address = {1: 3, 4: 15}.get(kind, first)  # IPv4, IPv6, or a name after its length
    await reader.readexactly(rest_of_address + len(port))


def _login(proxy: URL) -> list[tuple[str, str]]:
    login = b64encode(f"{proxy.user or ''}:{proxy.password or ''}".encode()).decode()
    return [("Proxy-Authorization", f"Basic {login}")] if proxy.user or proxy.password else []


def _head(method_and_target: str, headers: list[tuple[str, str]]) -> bytes:
    lines = [f"{method_and_target} HTTP/1.1", *map(": ".join, headers), "\r\n"]
    return "\r\n".join(lines).encode(errors="surrogateescape")
