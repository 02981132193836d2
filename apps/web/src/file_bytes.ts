// What the desk reads from a file that is opened: its bytes, or for a drawing those of the scene that it makes.

export async function bytesOf(file: File): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (file.type !== "image/svg+xml" && !/\.svgz?$/i.test(file.name)) {
    return bytes;
  }
  const { sceneFromSvg } = await import("./drawing/scene.js").catch(() => {
    throw new Error("the reader of drawings could not be loaded. Check the connection, and reload the page.");
  });
  return new TextEncoder().encode(sceneFromSvg(bytes, file.name.replace(/\.[^.]*$/, "")));
}
