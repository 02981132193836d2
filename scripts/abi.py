"""Holds the shared libraries and the headers' constants against those of the last release, in tests/release.

usage: abi.py BUILD [--renew]

BUILD has the libraries with debugging data. New functions, constants and values of enums pass, and so do new fields
past the end of a struct that starts with its size. --renew makes today's interface the baseline.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
HEADERS = ROOT / "include/carom"
BASELINE = ROOT / "tests/release"
LIBRARIES = ["libcarom", "libcarom-scene"]
ABIDW = """abidw --exported-interfaces-only --drop-private-types --drop-undefined-syms --no-architecture --no-elf-needed
    --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-parameter-names --type-id-style hash"""

# These follow the release or only decorate declarations.
NOT_CONSTANTS = re.compile(r"CAROM_(VERSION|SCENE_VERSION|API|(BEGIN|END)_DECLS|BUILDING_SHARED|[A-Z]+_H)")


def describe_library(path: Path) -> str:
    return subprocess.check_output([*ABIDW.split(), "--headers-dir", str(HEADERS), str(path)], text=True)


def describe_constants(folder: Path) -> str:
    """abidw sees neither macros nor the enums that no function mentions, such as the masks of fields."""
    source = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in HEADERS.glob("*.h")), flags=re.DOTALL)
    names = sorted(name for name in set(re.findall(r"\bCAROM_\w+", source)) if not NOT_CONSTANTS.fullmatch(name))
    prints = "".join(f'printf("{name} %.15g\\n", (double){name});' for name in names)
    program = f"#include <carom/carom.h>\n#include <carom/scene.h>\nint main(void) {{ {prints} }}"
    command = ["cc", f"-I{HEADERS.parent}", "-xc", "-", "-o", str(folder / "constants")]
    subprocess.run(command, input=program, text=True, check=True)
    return subprocess.check_output([folder / "constants"], text=True)


def sized_structs(corpus: ElementTree.Element) -> list[ElementTree.Element]:
    structs = [struct for struct in corpus.iter("class-decl") if struct.get("name", "").startswith("carom_")]
    return [struct for struct in structs if struct.find("data-member[1]/var-decl[@name='size']") is not None]


def without_growth(description: str, baseline: Path) -> bytes:
    """Cuts each struct back to its size in the baseline. A suppression of abidiff's own would also hide other changes
    to a struct that grew, and accept a field in its old padding, where an older program leaves any bytes at all."""
    old_structs = sized_structs(ElementTree.parse(baseline).getroot())
    old_sizes = {struct.attrib["name"]: int(struct.attrib["size-in-bits"]) for struct in old_structs}
    corpus = ElementTree.fromstring(description)
    for struct in sized_structs(corpus):
        old_size = old_sizes.get(struct.attrib["name"])
        for member in struct.findall("data-member"):
            if old_size is not None and int(member.attrib["layout-offset-in-bits"]) >= old_size:
                struct.remove(member)
                struct.set("size-in-bits", str(old_size))
    # abidiff knows its format by the start of the file, with these quotes.
    return re.sub(rb'version="([\d.]+)"', rb"version='\1'", ElementTree.tostring(corpus), count=1)


def library_is_compatible(description: str, baseline: Path, folder: Path) -> bool:
    today = folder / baseline.name
    today.write_bytes(without_growth(description, baseline))
    return subprocess.run(["abidiff", "--no-added-syms", "--leaf-changes-only", baseline, today]).returncode == 0


def constants_are_kept(description: str, baseline: Path) -> bool:
    lost = sorted(set(baseline.read_text().splitlines()) - set(description.splitlines()))
    for line in lost:
        print(f"This constant is gone or has another value: {line}")
    return not lost


def main(build: Path, folder: Path, renew: bool) -> None:
    libraries = {BASELINE / f"{name}.abi": describe_library(build / f"{name}.so") for name in LIBRARIES}
    constants = describe_constants(folder)
    if renew:
        for baseline, description in {**libraries, BASELINE / "constants.txt": constants}.items():
            baseline.write_text(description)
        return
    verdicts = [library_is_compatible(description, baseline, folder) for baseline, description in libraries.items()]
    if not all([*verdicts, constants_are_kept(constants, BASELINE / "constants.txt")]):
        sys.exit("This would break programs that were built against the last release. See docs/api.md#compatibility.")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--renew"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch), renew=len(sys.argv) > 2)
