"""How a room's link is kept after the `#` of the page's address, and read back."""

from urllib.parse import unquote


def fragment_for(link: str, site: str) -> str:
    """A link to another site is kept whole."""
    return link.removeprefix(f"{site}#")


def link_in(address: str) -> str:
    fragment = unquote(address.partition("#")[2])
    return fragment if "#" in fragment else address
