"""Packs a build with CPack and unpacks it, for the tests of what users get. Usage: package.py BUILD PREFIX"""
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main(build: str, prefix: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["cpack", "-B", scratch], cwd=build, check=True)
        (archive,) = (path for path in Path(scratch).iterdir() if path.is_file())
        shutil.unpack_archive(archive, Path(scratch, "unpacked"))
        (folder,) = Path(scratch, "unpacked").iterdir()
        shutil.rmtree(prefix, ignore_errors=True)
        shutil.move(folder, prefix)


if __name__ == "__main__":
    main(*sys.argv[1:])
