"""Where the phones on a club's own network find this machine."""

import socket
from ipaddress import ip_address

import ifaddr

# Networks between containers or virtual machines, which no phone is on.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "lxc", "lxd")


def addresses(listener: socket.socket) -> list[str]:
    """For a listener on every address, those that another device can open. Otherwise none."""
    host, port = listener.getsockname()[:2]
    listened = ip_address(host)
    if not listened.is_unspecified:
        return []
    own = [
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(VIRTUAL_ADAPTERS)
        for each in adapter.ips
    ]
    return [
        f"http://{ip}:{port}" if ip.version == 4 else f"http://[{ip}]:{port}"
        for ip in own
        if ip.version == listened.version and not (ip.is_loopback or ip.is_link_local)
    ]
