// The fields that the scene's schema allows an object, so that a new kind of object needs no code here.
import sceneSchema from "../../../docs/scene.schema.json" with { type: "json" };
import type { Tree } from "./archive.js";
import type { Path } from "./fold.js";

/** As much of JSON Schema as the scene's uses. */
export interface Schema {
  $ref?: string;
  title?: string;
  description?: string;
  default?: unknown;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  propertyNames?: Schema;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  dependencies?: Record<string, string[]>;
  if?: Schema;
  then?: Schema;
  else?: Schema;
}

export interface Field {
  key: string;
  schema: Schema;
  isRequired: boolean;
}

const ROOT = sceneSchema as unknown as Schema;

/** What stands beside a reference beats what it refers to. */
export function resolve({ $ref, ...own }: Schema): Schema {
  const steps = $ref?.split("/").slice(1) ?? [];
  return $ref ? { ...resolve(steps.reduce((found, step) => found[step] as Tree, ROOT as Tree)), ...own } : own;
}

export function schemaAt([section, index, key]: Path | []): Schema {
  const found = section === undefined ? ROOT : resolve(ROOT.properties?.[section] ?? {});
  const entry = index === undefined ? found : (found.items ?? {});
  return key === undefined ? entry : (resolve(entry).properties?.[key] ?? {});
}

export function hasType(schema: Schema, type: string): boolean {
  return [schema.type].flat().includes(type);
}

function fits(condition: Schema, value: Tree): boolean {
  const allows = ({ const: only, enum: some = [only] }: Schema, member: unknown): boolean => some.includes(member);
  return (
    (condition.required ?? []).every((key) => key in value) &&
    Object.entries(condition.properties ?? {}).every(([key, rule]) => allows(resolve(rule), value[key]))
  );
}

/** A schema, and all within it that apply to the same value. */
function applying(given: Schema, value: Tree): Schema[] {
  const schema = resolve(given);
  const branch = schema.if && (fits(schema.if, value) ? schema.then : schema.else);
  const parts = [...(schema.allOf ?? []), ...(schema.anyOf?.length === 1 ? schema.anyOf : []), branch ?? []].flat();
  return [schema, ...parts.flatMap((part) => applying(part, value))];
}

/** The keys of the alternatives that a value has not taken, such as the centre and the radius of a polygon. */
function ruledOut({ oneOf = [], dependencies = {} }: Schema, value: Tree): string[] {
  const others = oneOf.filter((choice) => !fits(choice, value));
  const keys = others.length < oneOf.length ? others.flatMap(({ required = [] }) => required) : [];
  return keys.flatMap((key) => [key, ...(dependencies[key] ?? [])]);
}

export function fieldsOf(schema: Schema, value: Tree): Field[] {
  const all = applying(schema, value);
  return all
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(([key]) => all.every(({ propertyNames }) => propertyNames?.enum?.includes(key) ?? true))
    .filter(([key]) => !all.some((part) => ruledOut(part, value).includes(key)))
    .map(([key, rule]) => ({
      key,
      schema: resolve(rule),
      isRequired: all.some(({ required }) => required?.includes(key)),
    }));
}
