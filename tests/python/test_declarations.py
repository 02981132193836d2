"""What the package believes about the C API, held against the compiler and the headers."""

import ctypes
import dataclasses
import os
import re
import subprocess
import typing
from pathlib import Path

import pytest

import carom
from carom import _clock, _convert, action, fields
from carom._native import c, c_type

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "bindings/python"
ABOVE_CORE = ("scene", "packing", "match", "player", "batch")
CORE_HEADERS = "".join(path.read_text() for path in (ROOT / "include/carom").glob("*.h") if path.stem not in ABOVE_CORE)


def test_the_compiler_agrees_with_every_layout_and_constant():
    claims = []
    for name, members in c.STRUCTS.items():
        claims.append(f"sizeof({name}) == {ctypes.sizeof(c_type(name))}")
        for member, kind in members.items():
            field = getattr(c_type(name), member)
            claims.append(f"offsetof({name}, {member}) == {field.offset}")
            claims.append(f"sizeof((({name} *)0)->{member}) == {field.size}")
            if "*" not in kind and "[" not in kind:
                claims.append(f"_Generic((({name} *)0)->{member}, {kind}: 1, default: 0)")
    claims += [f"{name} == {value}" for name, value in vars(c).items() if type(value) is int]
    assert len(claims) > 900
    source = '#include <carom/batch.h>\n#include <carom/carom.h>\n#include <carom/player.h>\n#include "support.h"\n'
    source += "#include <carom/packing.h>\n"
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    command = [os.environ["CC"], "-fsyntax-only", f"-I{ROOT}/include", f"-I{PACKAGE}/native", "-xc", "-"]
    subprocess.run(command, input=source, text=True, check=True)


def test_the_package_reaches_every_function_of_the_core():
    covered_otherwise = {
        "carom_advance_to": "by carom_advance_until",
        "carom_advance_by": "by carom_advance_until",
        "carom_next_event": "by carom_take_events",
        "carom_box_region": "by filling in a carom_region",
        "carom_circle_region": "by filling in a carom_region",
        "carom_begin_shot": "by carom_play_shots",
        "carom_tally_shot": "by carom_play_shots",
        "carom_ignore_orientations": "by carom_play_shots",
        "carom_check_strike": "by carom_python_find_bad_strike",
        "carom_set_ball_position": "by carom_set_ball",
        "carom_set_ball_velocity": "by carom_set_ball",
        "carom_steer_wall": "by carom_set_wall",
        "carom_add_attractor": "by carom_add_wall",
        "carom_is_snapshot": "by carom_load_scene",
        "carom_event_type_name": "by EventType",
        "carom_part_type_name": "by PartType",
        "carom_advance_machine": "by carom_advance_machine_until",
        "carom_thing_kind_name": "by ThingKind",
        "carom_game_name": "by Game",
        "carom_table_preset_name": "by Preset",
        "carom_set_error_message": "for libraries",
    }
    source = "".join(path.read_text() for path in (PACKAGE / "carom").glob("*.py"))
    declared = set(re.findall(r"^CAROM_API [^(]*\b(carom_\w+)\(", CORE_HEADERS, re.MULTILINE))
    assert declared <= c.FUNCTIONS.keys()
    unused = declared - set(re.findall(r"lib\.(carom_\w+)", source)) - covered_otherwise.keys()
    assert [name for name in unused if not name.endswith("_defaults")] == []


@pytest.mark.parametrize(
    ("record", "struct", "keywords", "only_in_c", "not_keywords"),
    [
        (carom.Ball, "ball_def", fields.BallFields, "", ""),
        (
            carom.Wall,
            "wall_def",
            fields.WallFields,
            "has_pivot point_count route hinge zone",
            "shape part jammed is_zone ramp",
        ),
        (carom.Wall, "hinge", None, "has_stops", ""),
        (carom.Zone, "zone", fields.ZoneFields, "endless", ""),
        (carom.Tether, "tether_def", fields.TetherFields, "", "ball other taut"),
        (carom.Part, "part_def", fields.PartFields, "", "type held"),
        (carom.Ramp, "ramp_def", fields.RampFields, "point_count", "points"),
        (carom.Table, "table_def", fields.TableFields, "", "preset"),
        (carom.Playfield, "playfield_def", fields.PlayfieldFields, "", ""),
        (carom.TableLayout, "table_layout", None, "", ""),
        (carom.Stats, "stats", None, "", ""),
        (carom.Stress, "stress", None, "", ""),
        (carom.Packing, "packing", None, "", ""),
        (carom.Measures, "measures", None, "", ""),
        (carom.Settings, "world_def", fields.WorldFields, "time bounds_min bounds_max allocator allocator_context", ""),
        (carom.SceneInfo, "scene_info", None, "has_view view_min view_max warnings warning_count", ""),
        (carom.Shots, "shot_result", None, "", ""),
    ],
)
def test_each_field_of_a_struct_can_be_read_and_given(record, struct, keywords, only_in_c, not_keywords):
    names = {field.name for field in dataclasses.fields(record)}
    in_c = {{"from": "start", "to": "end"}.get(name, name) for name in c.STRUCTS[f"carom_{struct}"]}
    assert in_c - names == set(only_in_c.split())
    if keywords:
        assert keywords.__annotations__.keys() == names - set(not_keywords.split())


@pytest.mark.parametrize(
    ("literal", "enum"),
    [
        (fields.BallState, "ball_state"),
        (fields.Combine, "combine"),
        (fields.CushionModel, "cushion_model"),
        (fields.Game, "game"),
        (fields.OverlapPolicy, "overlap_policy"),
        (fields.PartType, "part_type"),
        (fields.Preset, "table_preset"),
        (fields.Shape, "wall_shape"),
        (action.ActionType, "action_type"),
        (_clock.StopReason, "stop_reason"),
    ],
)
def test_each_value_of_an_enum_has_its_word(literal, enum):
    assert set(typing.get_args(literal)) - {"add_zone", "set_zone"} == _convert.words(f"carom_{enum}").keys() - {
        "none",
        "default",
    }


def test_each_event_type_and_each_array_is_there():
    assert [f"CAROM_EVENT_{kind.name}" for kind in carom.EventType] == c.ENUMS["carom_event_type"]
    for name in c.STRUCTS["carom_ball_arrays"].keys() - {"capacity"}:
        assert len(getattr(carom.World.load("stage"), name)) == 3
