"""The names that users' programs rely on. A line may be added to a list here. To change or remove one is a break, which
needs its upgrade step in the changelog."""

import dataclasses
import enum
import inspect
import json
import os
import re
import subprocess
import typing
from pathlib import Path

import carom
from carom import _declarations as c

HERE = Path(__file__).parent


def assert_listed(names, list_name):
    listed = set((HERE / list_name).read_text().splitlines())
    assert not listed - names, "these were promised and are gone:\n" + "\n".join(sorted(listed - names))
    assert not names - listed, f"add these to tests/release/{list_name}:\n" + "\n".join(sorted(names - listed))


def output_of(*words, text=None):
    return subprocess.run([os.environ["CAROM"], *words], input=text, capture_output=True, text=True, check=True).stdout


def command_names():
    for command in re.findall(r"^  (\w+)  ", output_of("--help"), re.MULTILINE):
        yield command
        yield from (f"{command} {name}" for name in re.findall(r"^ +(--[a-z-]+)", output_of(command, "-h"), re.M))
    shot = "speed,aim_deg\n1,90\n"
    run = ["run", "stage", "--time", "5"]
    outputs = {
        "run --json": json.loads(output_of(*run, "--json")),
        "shots --json": json.loads(output_of("shots", "three-cushion", "-", "--json", text=shot)),
        "match --json": json.loads(output_of("match", "nine-ball", "--budget", "20", "--json")),
        "check --json": json.loads(output_of("check", "pinball", "--time", "1", "--no-shots", "--json")),
        "run --events .jsonl": json.loads(output_of(*run, "--events", "-").splitlines()[0]),
    }
    yield from (f"{output}: {key}" for output, keys in outputs.items() for key in keys)

    # Columns are numbered, since a script may take them by their place.
    output_of(*run, "--trace", "trace.csv", "--events", "events.csv")
    output_of("shots", "three-cushion", "-", "--out", "shots.csv", text=shot)
    for name in ("trace.csv", "events.csv", "shots.csv"):
        columns = Path(name).read_text().splitlines()[0].split(",")
        yield from (f"{name}: {place:02} {column}" for place, column in enumerate(columns))


def parameter_names(name, function):
    """With the place of each that may be given without its name."""
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for place, parameter in enumerate(parameters):
        if parameter.kind == parameter.VAR_KEYWORD:
            (keywords,) = typing.get_args(parameter.annotation)
            yield from (f"{name}({keyword}=)" for keyword in keywords.__annotations__)
        else:
            yield f"{name}({parameter.name}=)" + ("" if parameter.kind == parameter.KEYWORD_ONLY else f" {place}")


def python_names():
    for name in carom.__all__:
        thing = getattr(carom, name)
        yield name
        if inspect.isfunction(thing) or thing is carom.World:
            yield from parameter_names(name, thing)
        if not inspect.isclass(thing):
            continue
        if issubclass(thing, BaseException):
            yield from (f"{name} is a {base.__name__}" for base in thing.__bases__)
        elif issubclass(thing, enum.Enum):
            yield from (f"{name}.{key} = {member.value}" for key, member in thing.__members__.items())
        else:
            fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            for member in (member for member in [*dir(thing), *fields] if not member.startswith("_")):
                yield f"{name}.{member}"
                if member not in fields and inspect.isroutine(method := getattr(thing, member)) and callable(method):
                    yield from parameter_names(f"{name}.{member}", method)


def c_names():
    """As the Python package reads them from the headers."""
    yield from (f"{name} = {value}" for name, value in vars(c).items() if type(value) in (int, float))
    yield from (f"typedef {name}: {kind}" for name, kind in c.ALIASES.items())
    yield from (f"enum {name}" for name in c.ENUMS)
    for name, members in c.STRUCTS.items():
        yield from (f"{name}.{member}: {kind}" for member, kind in members.items())
    for name, (result, parameters) in c.FUNCTIONS.items():
        yield f"{name}({', '.join(parameters)}): {result}"


def test_the_functions_fields_and_constants_of_c():
    not_promised = ("carom_python_", "CAROM_SCENE_VERSION")
    assert_listed({name for name in c_names() if not name.startswith(not_promised)}, "c.txt")


def test_the_options_and_outputs_of_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_listed(set(command_names()), "command.txt")


def test_the_names_and_parameters_of_the_python_package():
    assert_listed(set(python_names()), "python.txt")
