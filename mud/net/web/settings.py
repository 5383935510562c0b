"""The settings of the web port."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, HttpUrl, SecretStr, field_validator


def _networks(listed: object) -> object:
    if not isinstance(listed, str):
        return listed
    return [ip_network(name, strict=False) for name in listed.replace(",", " ").split()]


class WebSettings(BaseModel):
    """The public URL, the trusted proxies, the length of a sign-in and the metrics token."""

    web_url: HttpUrl | None = Field(None, description="the address that browsers use, for links and behind a proxy")
    web_proxies: Annotated[tuple[IPv4Network | IPv6Network, ...], BeforeValidator(_networks)] = Field(
        (), description="addresses or networks, with commas between, whose X-Forwarded-For is believed"
    )
    web_session_hours: float = Field(24, gt=0, le=24 * 365, description="how long a browser stays signed in")
    metrics_token: SecretStr | None = Field(
        None, min_length=16, description="a bearer token of 16 or more characters that opens /metrics"
    )

    @field_validator("web_url")
    @classmethod
    def _is_an_origin(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path != "/" or url.query or url.fragment or url.username or url.password):
            raise ValueError("give only a scheme, a host and perhaps a port, such as https://mud.example.org")
        return url

    @property
    def web_origin(self) -> str | None:
        """The public origin as browsers spell it: in lower case and Punycode, without a default port."""
        return str(self.web_url).removesuffix("/") if self.web_url else None
