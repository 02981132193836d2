// tools/build.ts bundles such an import as the bytes of the file.
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
