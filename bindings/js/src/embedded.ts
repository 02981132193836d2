// The package with its modules inside it, for development servers. Vite's copies a package's script to a cache, and
// leaves the files beside it behind.
import matches from "../dist/carom-match.wasm";
import pinball from "../dist/carom-pinball.wasm";
import scenes from "../dist/carom-scene.wasm";
import engine from "../dist/carom.wasm";
import { usualSources } from "./engine.js";

usualSources.engine = engine;
usualSources.scenes = scenes;
usualSources.matches = matches;
usualSources.pinball = pinball;

export * from "./index.js";
