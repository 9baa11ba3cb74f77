"""How others on the network can reach this machine."""

import socket
from ipaddress import ip_address

import ifaddr


def lan_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [address for address in addresses if isinstance(address, str) and not ip_address(address).is_loopback]


def host_names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]
