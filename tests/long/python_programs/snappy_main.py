"""Compresses binary data into a string, and into a sink of its own."""

from typing import Any

from snappy_api import Ref, snappy


class Collector(snappy.Sink):
    data = b""

    def Append(self, bytes: Any, n: int) -> None:
        self.data += bytes[:n]


original = bytes(range(256)) * 400
packed, unpacked = Ref(""), Ref("")
size = snappy.Compress(original, len(original), packed)
assert size < len(original) / 10
assert snappy.Uncompress(packed.value, size, unpacked)
assert unpacked.value.encode(errors="surrogateescape") == original
sink = Collector()
assert snappy.Compress(snappy.ByteArraySource(original, len(original)), sink) == size
assert sink.data == packed.value.encode(errors="surrogateescape")
