from pathlib import Path

PROGRAM = """
import { readFileSync } from "node:fs";
import { World } from "carom";
const world = await World.fromScene(JSON.parse(readFileSync("scene.json", "utf8")));
world.advanceTo(3);
console.log(world.hash);
"""


def test_the_tarball_has_the_version_of_the_engine(package):
    assert package("*.tgz").stem == package("*.tar.gz").name.removesuffix(".tar.gz")


def test_the_tarball_installs_and_runs(run, package, expected_hash, tmp_path):
    Path("package.json").write_text("{}")
    run("npm", "install", "--offline", "--no-audit", "--no-fund", "--cache", tmp_path / "cache", package("*.tgz"))
    assert run("node", "--input-type=module", "--eval", PROGRAM).strip() == expected_hash
    assert {"LICENSE", "README.md"} <= {path.name for path in Path("node_modules/carom").iterdir()}
