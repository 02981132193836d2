// What the page takes on. docs/web.md states these.

export const MOST_LINK_CHARACTERS = 30_000;
export const MOST_SCENE_BYTES = 4_000_000;
export const MOST_BALLS = 100_000;
export const MOST_LOADING_SECONDS = 10;

export function count(number: number): string {
  return number.toLocaleString("en");
}

export const TOO_LARGE = `is larger than the page's limit of ${MOST_SCENE_BYTES / 1e6} MB`;

/** A file may hold a document besides its scene. */
export const MOST_FILE_BYTES = 40_000_000;
export const TOO_LARGE_A_FILE = `is larger than the page's limit of ${MOST_FILE_BYTES / 1e6} MB for a file`;

/** A larger world is left out of what is kept, or linked to, and is then made again from its edits. */
export const MOST_KEPT_WORLD_BYTES = 8_000_000;
export const MOST_LINKED_WORLD_BYTES = 200_000;

export const NOT_DOWNLOADED = "The engine could not be downloaded. Check the connection, and reload the page.";
