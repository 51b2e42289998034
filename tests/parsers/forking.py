"""Imports vLLM once and forks a `vllm` for each client, since importing is most of a start.

`forking.py SOCKET` serves, in a release's Python and with the scripted engine's environment.
`forking.py SOCKET serve MODEL...` is the client, which stands for `vllm serve MODEL...`.
"""

import json
import os
import socket
import socketserver
import sys
import threading


class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    def finish_request(self, request, _):
        from vllm.entrypoints.cli.main import main

        job, streams, *_ = socket.recv_fds(request, 1 << 20, 2)
        arguments, environment = json.loads(job)
        os.environ.update(environment)
        for number, stream in enumerate(streams, 1):
            os.dup2(stream, number)
        threading.Thread(target=lambda: request.recv(1) or os._exit(0), daemon=True).start()
        sys.argv = ["vllm", *arguments]
        main()


def serve(path):
    import vllm.entrypoints.cli.benchmark.main
    import vllm.entrypoints.cli.serve  # noqa: F401

    with Server(path, None) as server:
        server.serve_forever()


def ask(path, arguments):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(path)
        socket.send_fds(connection, [json.dumps([arguments, dict(os.environ)]).encode()], [1, 2])
        connection.recv(1)


if __name__ == "__main__":
    path, *arguments = sys.argv[1:]
    if arguments:
        ask(path, arguments)
    else:
        serve(path)
