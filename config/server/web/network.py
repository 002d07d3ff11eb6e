"""Where the phones on a club's own network find this machine."""

import socket
from ipaddress import ip_address

import ifaddr

# Networks between containers or virtual machines, which no phone is on.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "lxc", "lxd")
# On Windows an adapter's name is a GUID, so these are sought in its description and its addresses' label.
VIRTUAL_ON_WINDOWS = (
    "VirtualBox",
    "VMware Virtual",
    "vEthernet (WSL",
    "vEthernet (Default",
    "vEthernet (nat",
)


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
        if not any(label.startswith(VIRTUAL_ON_WINDOWS) for label in (adapter.nice_name, each.nice_name))
    ]
    # Links take the first. A VPN's address is seldom in the range that nearly every Wi-Fi router uses.
    own.sort(key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private))
    return [
        f"http://{ip}:{port}" if ip.version == 4 else f"http://[{ip}]:{port}"
        for ip in own
        if ip.version == listened.version and not (ip.is_loopback or ip.is_link_local)
    ]
