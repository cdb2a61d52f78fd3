"""Levels that are too large are refused by name, within 1 GB of memory."""
import base64
import resource
import struct
import zlib

from command import CommandTest, main

MEMORY_CAP = 10**9


def inflating() -> bytes:
    """A zlib stream that gives 2 GiB of zeros before it breaks off."""
    packer = zlib.compressobj()
    start, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return start + block * 2047


def tmx(side: int, body: str) -> str:
    return f'<map width="{side}" height="{side}" tilewidth="8" tileheight="8">{body}</map>'


def png(width: int, height: int, data: bytes) -> bytes:
    chunks = [b"IHDR" + struct.pack(">IIB4x", width, height, 8), b"IDAT" + data, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


class Limits(CommandTest):
    def assert_too_large(self, name: str, content: str | bytes, *words: str) -> None:
        self.assert_refused(["info", self.write(name, content)], name, *words)

    def test_a_compressed_layer(self) -> None:
        data = base64.b64encode(inflating()).decode()
        layer = f'<layer name="Walls"><data encoding="base64" compression="zlib">{data}</data></layer>'
        self.assert_too_large("small.tmx", tmx(2, layer), "Walls", "more tiles")
        self.assert_too_large("large.tmx", tmx(20000, layer), "Walls", "20000 x 20000", "limit")

    def test_an_image(self) -> None:
        self.assert_too_large("small.png", png(9, 9, inflating()), "inflates to more")
        self.assert_too_large("large.png", png(40000, 40000, inflating()), "40000 x 40000", "limit")
        self.assert_too_large("wide.png", png(2**25, 1, inflating()), "limit of 1048576 a side")

    def test_objects(self) -> None:
        objects = '<object x="1" y="1" width="2" height="2"/>' * 2_000_000
        self.assert_too_large("crowded.tmx", tmx(2, f"<objectgroup>{objects}</objectgroup>"), "limit of 262144 objects")

    def test_json_that_does_not_fit_in_memory(self) -> None:
        self.assert_too_large("long.json", '{"layers": [{"data": [' + "0," * 2**25 + "0]}]}")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    main()
