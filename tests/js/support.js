import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const scratchFolder = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));

/** The summary of the native `carom run`. */
export function runNatively(...options) {
  const command = process.env.CAROM ?? join(ROOT, "build/carom");
  return JSON.parse(execFileSync(command, ["run", ...options.map(String), "--json"], { stdio: "pipe" }));
}

export function assertNear(found, wanted, tolerance = 1e-12) {
  const [founds, wanteds] = [found, wanted].map((value) => (typeof value === "number" ? [value] : Array.from(value)));
  const isNear = wanteds.every((value, index) => Math.abs(founds[index] - value) <= tolerance);
  assert.ok(isNear && founds.length === wanteds.length, `${founds} is not within ${tolerance} of ${wanteds}`);
}

/** What assert.throws() and assert.rejects() take. */
export function failure(code, message) {
  return { name: "CaromError", code, message };
}

/** The list that gets what is warned of on the console, until the test ends. */
export function watchWarnings(context) {
  const warnings = [];
  context.mock.method(console, "warn", (message) => warnings.push(message));
  return warnings;
}

/** A ball of mass 3 at speed 4 meets one of mass 1 at 0.75 s, with impulse 6. They leave at 2 and 6. */
export const TWO_BALLS = {
  balls: [
    { name: "heavy", position: [0, 0], velocity: [4, 0], radius: 1, mass: 3 },
    { name: "light", position: [5, 0], radius: 1 },
  ],
};

export const GAS = { bounds: { min: [0, 0], max: [100, 100] }, spawn: [{ count: 500, radius: 1, speed: 20, seed: 3 }] };
