// Serves a 2D canvas to wasm/paint.c, which walks the draw list.

export const FONT_FAMILY = '"Inter Variable", Inter, system-ui, sans-serif';

const FULL_TURN = 2 * Math.PI;
const MOST_REMEMBERED = 4096;

function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = memory.get(key);
  if (value === undefined) {
    if (memory.size >= MOST_REMEMBERED) {
      memory.clear();
    }
    memory.set(key, (value = make()));
  }
  return value;
}

export function contextOf(canvas: HTMLCanvasElement, alpha = false): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha });
  if (!context) {
    throw new Error("this browser has no canvas to draw on");
  }
  return context;
}

export class Brush {
  /** Where shapes go. */
  context: CanvasRenderingContext2D;

  readonly #ruler = contextOf(document.createElement("canvas"));
  readonly #sprites: HTMLCanvasElement[] = [];
  readonly #colors = new Map<number, string>();
  readonly #widths = new Map<string, number>();
  #beforeSprite: CanvasRenderingContext2D;
  #scale = 1;
  #wanted: number | CanvasGradient = 0;
  /** What the context has now: setting a style is slow even if it is the same. */
  #inUse: { fill?: number | CanvasGradient; stroke?: number | CanvasGradient; font?: string } = {};

  constructor(context: CanvasRenderingContext2D) {
    this.context = this.#beforeSprite = context;
    document.fonts.addEventListener("loadingdone", () => this.#widths.clear());
  }

  /** From 0xAARRGGBB. */
  #css(color: number): string {
    return remembered(
      this.#colors,
      color,
      () => `#${(((color << 8) | (color >>> 24)) >>> 0).toString(16).padStart(8, "0")}`,
    );
  }

  #readyTo(use: "fill" | "stroke"): CanvasRenderingContext2D {
    const wanted = this.#wanted;
    if (this.#inUse[use] !== wanted) {
      this.#inUse[use] = wanted;
      this.context[use === "fill" ? "fillStyle" : "strokeStyle"] =
        typeof wanted === "number" ? this.#css(wanted) : wanted;
    }
    return this.context;
  }

  /** A clip can only be lifted by going back to the saved state, which forgets all else too. */
  #unclip(): void {
    const { context } = this;
    context.restore();
    context.save();
    context.scale(this.#scale, this.#scale);
    context.lineCap = context.lineJoin = "round";
    this.#inUse = {};
  }

  #stroke(width: number): void {
    // A canvas ignores a width of 0, and would keep the last one.
    if (width > 0) {
      this.context.lineWidth = width;
      this.#readyTo("stroke").stroke();
    }
  }

  #circle(x: number, y: number, radius: number, start: number, sweep: number): void {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), start, start + sweep);
  }

  #switchTo(context: CanvasRenderingContext2D): void {
    this.context = context;
    this.#inUse = {};
  }

  imports(textAt: (address: number) => string): WebAssembly.ModuleImports {
    const fontOf = (size: number, bold: number): string => `${bold ? 700 : 400} ${size}px ${FONT_FAMILY}`;
    return {
      begin: (scale: number) => {
        this.#scale = scale;
        this.#unclip();
      },
      clip: (x: number, y: number, width: number, height: number) => {
        // On whole pixels, which needs no mask.
        const snap = (value: number): number => Math.round(value * this.#scale) / this.#scale;
        this.#unclip();
        this.context.beginPath();
        this.context.rect(
          snap(x),
          snap(y),
          Math.max(snap(x + width) - snap(x), 0),
          Math.max(snap(y + height) - snap(y), 0),
        );
        this.context.clip();
      },
      color: (color: number) => (this.#wanted = color),
      radial: (focusX: number, focusY: number, x: number, y: number, radius: number) =>
        (this.#wanted = this.context.createRadialGradient(focusX, focusY, 0, x, y, Math.max(radius, 0))),
      linear: (...ends: [number, number, number, number]) =>
        (this.#wanted = this.context.createLinearGradient(...ends)),
      stop: (offset: number, color: number) => (this.#wanted as CanvasGradient).addColorStop(offset, this.#css(color)),
      cover: () =>
        this.#readyTo("fill").fillRect(
          0,
          0,
          this.context.canvas.width / this.#scale,
          this.context.canvas.height / this.#scale,
        ),
      disc: (x: number, y: number, radius: number) => {
        this.#circle(x, y, radius, 0, FULL_TURN);
        this.#readyTo("fill").fill();
      },
      arc: (x: number, y: number, radius: number, start: number, sweep: number, width: number) => {
        this.#circle(x, y, radius, start, sweep);
        this.#stroke(width);
      },
      trace: (x: number, y: number, isFirst: number) => {
        if (isFirst) {
          this.context.beginPath();
          this.context.moveTo(x, y);
        }
        this.context.lineTo(x, y);
      },
      fill: () => this.#readyTo("fill").fill(),
      stroke: (width: number) => this.#stroke(width),
      text: (text: number, size: number, bold: number, x: number, y: number) => {
        const font = fontOf(size, bold);
        if (this.#inUse.font !== font) {
          this.context.font = this.#inUse.font = font;
        }
        // Between these two marks, a line's own first letter says which way it is read.
        this.#readyTo("fill").fillText(`\u2068${textAt(text)}\u2069`, x, y);
      },
      measure: (address: number, size: number, bold: number) => {
        const text = textAt(address);
        return remembered(this.#widths, `${size} ${bold} ${text}`, () => {
          this.#ruler.font = fontOf(size, bold);
          return this.#ruler.measureText(text).width;
        });
      },
      beginSprite: (sprite: number, pixels: number) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
        this.#sprites[sprite] = canvas;
        this.#beforeSprite = this.context;
        this.#switchTo(contextOf(canvas, true));
        this.context.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
      },
      endSprite: () => this.#switchTo(this.#beforeSprite),
      stamp: (sprite: number, x: number, y: number, radius: number) =>
        this.context.drawImage(
          this.#sprites[sprite] as HTMLCanvasElement,
          x - radius,
          y - radius,
          2 * radius,
          2 * radius,
        ),
    };
  }
}
