// What the page takes on. docs/web.md states these.

export const MOST_LINK_CHARACTERS = 30_000;
export const MOST_SCENE_BYTES = 4_000_000;
export const MOST_BALLS = 100_000;
export const MOST_LOADING_SECONDS = 10;

export function count(number: number): string {
  return number.toLocaleString("en");
}

export const TOO_LARGE = `is larger than the page's limit of ${MOST_SCENE_BYTES / 1e6} MB`;
