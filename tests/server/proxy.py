"""nginx, with the manual's configuration."""

import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.server.running import eventually

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_nginx(folder, site, port):
    """Its files are in `folder`. It is ready once it listens on `port`."""
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    process = f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 4096; }}"
    (folder / "nginx.conf").write_text(f"{process} http {{ access_log off; {paths}\n{site} }}")
    with subprocess.Popen(["nginx", "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]) as proxy:
        try:
            eventually(lambda: is_listening(port))
            yield
        finally:
            proxy.kill()


@contextmanager
def documented_nginx(folder, *replicas):
    """In front of these servers. Yields its address for gRPC, and that for HTTP."""
    grpc_port, http_port = free_ports(2)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for listed, port, addresses in [
        (50051, grpc_port, [replica.address for replica in replicas]),
        (8080, http_port, [replica.url.removeprefix("http://") for replica in replicas]),
    ]:
        first, second = (f"192.168.213.{replica}:{listed}" for replica in (11, 12))
        (line,) = re.findall(rf"server {first}\b.*?;", site)
        site = re.sub(rf"server {second}\b.*?;", "", site).replace(f"listen {listed}", f"listen 127.0.0.1:{port}")
        site = site.replace(line, "".join(line.replace(first, address) for address in addresses))
    assert set(re.findall(r"(?:listen|server) ([\d.]+)", site)) == {"127.0.0.1"}
    with running_nginx(folder, site, http_port):
        yield f"127.0.0.1:{grpc_port}", f"127.0.0.1:{http_port}"
