"""Which of this machine's addresses a phone is likeliest to reach."""

import re
import socket
from ipaddress import ip_address

import ifaddr

# A VPN can hold the default route, so adapters are known by name too.
_VIRTUAL = re.compile(
    r"^(virbr|vboxnet|vmnet|docker|br-|bridge|veth|lxc|lxd|u?tun|tap|wg|ppp|zt)|virtual|vmware|hyper-v|vpn|tunnel|tailscale",
    re.IGNORECASE,
)
_ANYWHERE = ("192.0.2.1", 9)  # Reserved for examples, so only the default route leads there.


def default_route() -> str | None:
    """The address that the system would send from. Connecting a UDP socket only looks that up: nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_ANYWHERE)
            return unused.getsockname()[0]
    except OSError:
        return None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first."""
    is_virtual = {
        ip.ip: bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    }
    usual = default_route() if len(is_virtual) > 1 else None
    return sorted(is_virtual, key=lambda ip: (is_virtual[ip], ip != usual, not ip.startswith(("192.168.", "10."))))
