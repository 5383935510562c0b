"""Exits with 0 if the server answers that the game can be played. It imports little, since it runs often."""

import os
import sys
from http.client import HTTPConnection, HTTPException

connection = HTTPConnection("127.0.0.1", int(os.environ.get("MUD_WEB_PORT") or 4080), timeout=8)
try:
    connection.request("GET", "/healthz")
    response = connection.getresponse()
except (OSError, HTTPException) as error:
    sys.exit(f"The web port did not answer: {error}")
if response.status != 200:
    sys.exit(response.read().decode().strip())
