// A scene in the fragment of a link, which a browser never sends to the server: a built-in name, or "scene=" and a
// text, or "doc=" and a document's JSON, as zlib data in base64url. zlib's checksum shows a link that was cut short or changed.
import { parse } from "jsonc-parser";
import { fromBase64, toBase64 } from "./base64.js";
import { asDocument, type CaromDocument } from "./document.js";
import { count, MOST_LINK_CHARACTERS, MOST_SCENE_BYTES, TOO_LARGE } from "./limits.js";

const SCENE = "scene=";
const DOCUMENT = "doc=";
const DAMAGED = "This link is damaged, or was cut short on its way. Ask for it again.";

async function pack(prefix: string, text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const length = prefix.length + Math.ceil((4 * bytes.length) / 3);
  if (length > MOST_LINK_CHARACTERS) {
    throw new Error(
      `This needs a link of ${count(length)} characters, and the limit is ${count(MOST_LINK_CHARACTERS)}. Send it as a file.`,
    );
  }
  return prefix + toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null once the text is past its limit, which a short link can reach. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  for (let size = 0; size <= MOST_SCENE_BYTES;) {
    const { done, value } = await reader.read();
    if (done) {
      return text + decoder.decode();
    }
    size += value.length;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return null;
}

async function unpack(prefix: string, fragment: string): Promise<string> {
  if (fragment.length > MOST_LINK_CHARACTERS) {
    throw new Error(`This link is longer than the limit of ${count(MOST_LINK_CHARACTERS)} characters.`);
  }
  let text;
  try {
    // A mail program may have wrapped the link, or taken the sign after it for a part of it.
    const base64url = decodeURIComponent(fragment.slice(prefix.length)).replace(/\s|[.,;!?)>\]]+$/g, "");
    text = await inflate(fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/")) ?? new Uint8Array());
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  if (text === null) {
    throw new Error(`The scene in this link ${TOO_LARGE}.`);
  }
  return text;
}

export function linkToScene(text: string): Promise<string> {
  return pack(SCENE, text);
}

export function linkToDocument(held: CaromDocument): Promise<string> {
  return pack(DOCUMENT, JSON.stringify(held));
}

/** Null for a fragment that is only a name. */
export async function readLink(fragment: string): Promise<CaromDocument | null> {
  if (fragment.startsWith(SCENE)) {
    return { kind: "moment", scene: await unpack(SCENE, fragment) };
  }
  return fragment.startsWith(DOCUMENT) ? asDocument(parse(await unpack(DOCUMENT, fragment))) : null;
}
