// The keys that each shape of wall and each type of part needs and takes. The rules are those of a scene.
import { calls, heap } from "./engine.js";
import { CaromError } from "./error.js";
import { toEnum } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import { givenKeys, needKeys, refuseKeys, toObject } from "./structs.js";
import type { PartOptions, Wall, WallOptions } from "./types.js";

interface Variant {
  needs: string[];
  takes: string[];
}

function variant(needs: string, takes?: string): Variant {
  return { needs: needs.split(" "), takes: (takes ? `${needs} ${takes}` : needs).split(" ") };
}

const SHAPES: Record<Wall["shape"], Variant> = {
  segment: variant("from to"),
  chain: variant("points", "closed"),
  circle: variant("center radius"),
  arc: variant("center radius fromAngle toAngle"),
  ring: variant("center radius"),
  capsule: variant("from to radius", "tipRadius"),
};

const OF_EVERY_PART = ["type", "name", "userData", "color", "layers", "collidesWith", "elevation"];
const OF_SOME_PART = Object.keys(STRUCTS.part_def.fields).filter((key) => !OF_EVERY_PART.includes(key));

/** The engine knows which keys a type of part uses. All but its place have defaults. */
function partVariant(type: number): Variant {
  const uses = heap.borrow((scratch) =>
    OF_SOME_PART.map((key) => {
      const field = key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      return calls.carom_part_field_use(type, scratch.text(field, "key"));
    }),
  );
  const takes = OF_SOME_PART.filter((_, index) => uses[index] !== ENUMS.field_use.unused);
  return { needs: takes.filter((key) => ["center", "from", "to"].includes(key)), takes };
}

const OF_SOME_SHAPE = [...new Set(Object.values(SHAPES).flatMap(({ takes }) => takes))];
export const SHAPE_KEYS = ["shape", "thickness", ...OF_SOME_SHAPE];

/** A record that a world returned has the keys of every variant, and may be given back as it is. */
function check(given: object, label: string, kind: string, { needs, takes }: Variant, ofSome: string[]): void {
  const keys = givenKeys(given).filter((key) => ofSome.includes(key));
  const foreign = keys.length < ofSome.length ? keys.find((key) => !takes.includes(key)) : undefined;
  if (foreign !== undefined) {
    throw new CaromError("invalid", `${label}.${foreign} does not apply to ${kind}, which takes ${takes.join(", ")}`);
  }
  needKeys(given, label, needs);
}

function shapeMeant({ shape = "segment", fromAngle, toAngle }: WallOptions): Wall["shape"] {
  toEnum(ENUMS.wall_shape, shape, "wall.shape");
  return shape === "arc" && fromAngle === undefined && toAngle === undefined ? "ring" : shape;
}

/** A wall with a whole shape, and with what a scene would take for granted. */
export function checkedShape(wall: WallOptions): WallOptions {
  const shape = shapeMeant(wall);
  const keys = givenKeys(wall).filter((key) => OF_SOME_SHAPE.includes(key));
  const fitting = Object.entries(SHAPES).flatMap(([name, { needs, takes }]) =>
    needs.every((key) => keys.includes(key)) && keys.every((key) => takes.includes(key)) ? [name] : [],
  );
  if (wall.shape === undefined && fitting.length > 0 && !fitting.includes(shape)) {
    const choices = fitting.join('" or "');
    throw new CaromError("invalid", `wall.shape is missing; with ${keys.join(", ")} it must be "${choices}"`);
  }
  check(wall, "wall", `the shape "${shape}"`, SHAPES[shape], OF_SOME_SHAPE);
  const { radius, tipRadius = shape === "capsule" ? radius : undefined } = wall;
  return { ...wall, shape, tipRadius };
}

/** The engine sets a shape as a whole, so a change that describes only a part of one gets the rest from the wall. */
export function withWholeShape(changes: WallOptions, present: () => Wall): WallOptions {
  const keys = givenKeys(toObject(changes, "wall"));
  const isWhole = keys.includes("shape") && SHAPES[shapeMeant(changes)].needs.every((key) => keys.includes(key));
  if (isWhole || !keys.some((key) => SHAPE_KEYS.includes(key))) {
    return changes;
  }
  const old = present();
  const shared = SHAPES[changes.shape ?? old.shape].takes.filter((key) => SHAPES[old.shape].takes.includes(key));
  const kept = ["shape", "thickness", ...shared].filter((key) => !keys.includes(key));
  return { ...changes, ...Object.fromEntries(kept.map((key) => [key, old[key as keyof Wall]])) };
}

export function checkPart(part: PartOptions): void {
  const types = Object.fromEntries(Object.entries(ENUMS.part_type).filter(([name]) => name !== "none"));
  const type = toEnum(types, toObject(part, "part").type, "part.type");
  refuseKeys(part, "part", Object.keys(STRUCTS.part_def.fields));
  check(part, "part", `the type "${part.type}"`, partVariant(type), OF_SOME_PART);
}
