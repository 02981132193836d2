import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  server: { host: "127.0.0.1" },
  build: {
    target: "es2022", // for `await` at the top of a module
    chunkSizeWarningLimit: 2500, // Phaser is large
  },
});
