"""Builds character cards as JSON, PNG and CHARX."""

import base64
import io
import json
import struct
import zipfile
import zlib

ILSE = {
    "name": "Ilse",
    "description": "{{char}} keeps the last ferry and distrusts {{User}}.",
    "personality": "Dry and patient.",
    "scenario": "A landing stage in fog.",
    "first_mes": '"No crossings after dark, <USER>."',
    "mes_example": "<START>\r\n{{user}}: Is it deep?\r\n<BOT>: Deep enough.\r\n<START>\r\n{{char}}: Mind the rope.",
}
EELS = {"keys": ["eels"], "content": "The eels here are sacred to {{char}}.", "enabled": True, "insertion_order": 100}


def card(version=2, **fields):
    data = ILSE | fields
    return data if version == 1 else {"spec": f"chara_card_v{version}", "spec_version": f"{version}.0", "data": data}


def as_json(document):
    return json.dumps(document).encode()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def text_chunk(keyword, document):
    return chunk(b"tEXt", keyword.encode() + b"\0" + base64.b64encode(as_json(document)))


def png(*chunks, shade=0):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    pixel = chunk(b"IDAT", zlib.compress(bytes([0, shade])))
    return b"\x89PNG\r\n\x1a\n" + header + pixel + b"".join(chunks) + chunk(b"IEND", b"")


def charx(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return content.getvalue()
