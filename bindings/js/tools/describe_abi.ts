// Asks the compiler for the structs, enums and functions of the public headers, and writes them as TypeScript.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The functions of the scene library that need files. */
const NEED_FILES = /^carom_(load_scene|write_.*|rewind_trace|read_shots.*|.*shot_table.*)$/;

/** The functions of the core that neither the package nor the scene library calls. They would add to the download. */
const UNUSED = /^carom_(begin_shot|ignore_orientations|tally_shot|advance_by|next_event|box_region|add_attractor)$/;

/** The functions of the match library that the package does without. It plays a move whole, and so keeps no watch. */
const NOT_BOUND = /^carom_(.*watch.*|judge_shot|match_edits|choose|plan_move|(level|plan_kind)_name)$/;

/** Structs that the package never reads or writes. */
const UNSEEN = /^(watch|shot_facts)$/;

/** Types that the package takes apart itself: the arrays and the structs within those of a match. */
const COMPOUND = /^(?!double).*\]$|^struct carom_(match_def|move|call|strike)$/;

/** Fields that the package fills in or reads itself, besides those that are pointers, by `struct.field`. */
const INNER = /\.(has_.*|point_count|warning_count|fields|threads|simd|allocator)$|(?<!^part_def)\.capacity$/;

/** How src/fields.ts converts each C type. */
const KINDS: Record<string, string> = {
  double: "number",
  _Bool: "flag",
  size_t: "unsigned",
  int: "signed",
  int32_t: "signed",
  uint32_t: "unsigned",
  carom_ball_set: "balls",
  uint64_t: "count",
  int64_t: "id",
  carom_ball_id: "id",
  carom_wall_id: "id",
  carom_combine: "rule",
  "const char *": "text",
  "double[3]": "curve",
  "double[4]": "quadruple",
  "struct carom_vec2": "pair",
  "struct carom_vec3": "spin",
  "struct carom_quat": "quadruple",
  "struct carom_range": "range",
};

/** Fields whose C type does not tell all, by `struct.field`. */
const SPECIAL_KINDS: [RegExp, string][] = [
  [/^(match|player|machine)_def\.seed$/, "seed"],
  [/\.(user_data|seed)$/, "bits"],
  [/^(match\.winner|(call|verdict|plan)\.(ball|pocket))$/, "index"],
  [/^match\.choices$/, "choices"],
  [/\.color$/, "color"],
  [/\.(layers|collides_with)$/, "mask"],
  [/\.event_mask$|^stop_def\.events$/, "events"],
  [/^path_point\.event$/, "event"],
  [/^((ball|wall|part|ramp|tether)_def\.|world_def\.bounds_)(restitution|friction|rolling_resistance)$/, "material"],
  [/^ramp_def\.wall_height$/, "material"],
  [/^(ball_def|zone)\.(drag|air_drag|slide_friction|roll_friction)$/, "material"],
];

/** Values that scenes spell differently from their C names. */
const SPELLINGS: Record<string, string> = {
  pool_7ft: "pool-7ft",
  pool_9ft: "pool-9ft",
  three_cushion: "three-cushion",
  eight_ball: "8-ball",
  nine_ball: "9-ball",
};

interface Declaration {
  kind: string;
  name?: string;
  value?: string;
  type?: { qualType: string };
  inner?: Declaration[];
}

interface Layout {
  size: number;
  fields: Record<string, [number, string]>;
  inner: Record<string, number>;
}

function dump(root: string, option: string): string {
  const target = ["--target=wasm32-wasi", `--sysroot=${process.env.WASI_SYSROOT ?? "/usr"}`];
  const source = [`-I${join(root, "include")}`, `-I${join(root, "src")}`, "-xc", "-"];
  return execFileSync(process.env.WASM_CC ?? "clang", [...target, "-fsyntax-only", "-Xclang", option, ...source], {
    input:
      ["carom", "packing", "player", "scene"].map((name) => `#include <carom/${name}.h>\n`).join("") +
      '#include "scene/json/json.h"\n',
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function sharedPrefix(names: string[]): string {
  let prefix = names[0] ?? "";
  while (!names.every((name) => name.startsWith(prefix)) || !prefix.endsWith("_")) {
    prefix = prefix.slice(0, -1);
  }
  return prefix;
}

/** An enum with no name holds the bits of a struct's fields, and is named after its prefix: ball_fields. */
function describeEnum(declaration: Declaration): [string, Record<string, number>] {
  const constants = declaration.inner ?? [];
  const prefix = sharedPrefix(constants.map((constant) => constant.name ?? ""));
  const values: Record<string, number> = {};
  let value = -1;
  for (const constant of constants) {
    value = Number(constant.inner?.[0]?.value ?? value + 1);
    const name = (constant.name ?? "").slice(prefix.length).toLowerCase();
    values[declaration.name ? (SPELLINGS[name] ?? name) : camelCase(name)] = value;
  }
  return [(declaration.name ?? `${prefix.toLowerCase()}fields`).replace(/^carom_/, ""), values];
}

function describeStruct(name: string, record: string, enums: object): Layout {
  const layout: Layout = { size: Number(/sizeof=(\d+)/.exec(record)?.[1]), fields: {}, inner: {} };
  for (const [, offset, type = "", field = ""] of record.matchAll(/^ *(\d+) \| {3}(\S.*) (\w+)$/gm)) {
    if (
      INNER.test(`${name}.${field}`) ||
      (/^(match|move|verdict|plan|game_state)$/.test(name) && COMPOUND.test(type)) ||
      (type.endsWith("*") && !(type in KINDS))
    ) {
      layout.inner[camelCase(field)] = Number(offset);
      continue;
    }
    const enumName = type.replace(/^carom_/, "");
    const special = SPECIAL_KINDS.find(([pattern]) => pattern.test(`${name}.${field}`))?.[1];
    const kind = special ?? KINDS[type] ?? (enumName in enums ? enumName : undefined);
    if (kind === undefined) {
      throw new Error(`carom_${name}.${field} has the type ${type}, for which there is no conversion`);
    }
    layout.fields[camelCase(field)] = [Number(offset), kind];
  }
  return layout;
}

function hostType(type: string): string {
  return /^(u?int64_t|carom_(ball|wall|tether)_id)$/.test(type) ? "bigint" : type === "void" ? "void" : "number";
}

/** A function that returns a struct writes it to an address, which it takes first. */
function signature({ name, type, inner = [] }: Declaration, structs: object): string {
  const parameters = inner.filter((child) => child.kind === "ParmVarDecl");
  const list = parameters.map((child) => `${child.name}: ${hostType(child.type?.qualType ?? "")}`);
  const result = type?.qualType.split("(")[0]?.trim() ?? "";
  return result.replace(/^carom_/, "") in structs || `struct ${result}` in KINDS
    ? `  ${name}(${["result: number", ...list].join(", ")}): void;`
    : `  ${name}(${list.join(", ")}): ${hostType(result)};`;
}

function isPublic({ kind, name = "" }: Declaration): boolean {
  return kind === "FunctionDecl" && name.startsWith("carom_");
}

/** The generated files, by name. */
export function describeAbi(root: string): Record<string, string> {
  const declarations = (JSON.parse(dump(root, "-ast-dump=json")) as Declaration).inner ?? [];
  const enums = Object.fromEntries(declarations.filter(({ kind }) => kind === "EnumDecl").map(describeEnum));
  const structs: Record<string, Layout> = {};
  for (const record of dump(root, "-fdump-record-layouts-complete").split("***")) {
    const name = /^ *0 \| struct carom_(\w+)$/m.exec(record)?.[1];
    if (name !== undefined && !UNSEEN.test(name) && !(`struct carom_${name}` in KINDS)) {
      structs[name] = describeStruct(name, record, enums);
    }
  }
  const functions = declarations.filter(isPublic);
  const declaredIn = (...headers: string[]): Declaration[] => {
    const text = headers.map((header) => readFileSync(join(root, "include/carom", header), "utf8")).join("");
    return functions.filter(({ name }) => new RegExp(`^CAROM_API .*\\b${name}\\(`, "m").test(text));
  };
  const above = declaredIn("scene.h", "packing.h", "match.h", "player.h", "machine.h");
  const core = functions.filter((declaration) => !above.includes(declaration) && !UNUSED.test(declaration.name ?? ""));
  const scene = declaredIn("scene.h", "packing.h").filter(({ name = "" }) => !NEED_FILES.test(name));
  const match = declaredIn("match.h", "player.h").filter(({ name = "" }) => !NOT_BOUND.test(name));
  const pinball = declaredIn("machine.h");
  const source = [
    "// Generated from the C headers by tools/describe_abi.ts.",
    `export const ENUMS = ${JSON.stringify(enums)} as const;`,
    `export const STRUCTS = ${JSON.stringify(structs)} as const;`,
    ...["export interface Calls {", ...core.map((call) => signature(call, structs)), "}"],
    ...["export interface SceneCalls {", ...scene.map((call) => signature(call, structs)), "}"],
    ...["export interface MachineCalls {", ...pinball.map((call) => signature(call, structs)), "}"],
    ...["export interface MatchCalls {", ...match.map((call) => signature(call, structs)), "}\n"],
  ];
  const names = (list: Declaration[]): string => list.map(({ name }) => `${name}\n`).join("");
  return {
    "abi.ts": source.join("\n"),
    "core_exports.txt": names(core),
    "scene_exports.txt": names(scene),
    "match_exports.txt": names(match),
    "pinball_exports.txt": names(pinball),
  };
}
