"""Which of a machine's addresses phones are given."""

import socket

from ifaddr import IP, Adapter

from config.server.web import network


def test_on_windows_virtual_networks_are_left_out_and_a_vpn_comes_last(monkeypatch):
    described = [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "172.22.16.1"),
        ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)", "172.28.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.80.1"),
        ("Tailscale Tunnel", "Tailscale", "100.101.102.103"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.20"),
    ]
    adapters = [
        Adapter(f"{{846EE342-7039-11DE-9D20-806E6F6E696{number}}}", description, [IP(ip, 24, label)])
        for number, (description, label, ip) in enumerate(described)
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    with socket.socket() as everywhere:
        assert network.addresses(everywhere) == ["http://192.168.1.20:0", "http://100.101.102.103:0"]
