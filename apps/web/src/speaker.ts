// Plays the viewer's samples. A browser allows sound only once the user has pressed something.

export class Speaker {
  #output: { context: AudioContext; input: AudioNode } | undefined;

  constructor() {
    for (const type of ["pointerup", "mousedown", "keydown"]) {
      addEventListener(type, () => this.#wake(), { capture: true });
    }
  }

  #wake(): void {
    if (!this.#output && typeof AudioContext === "function") {
      const context = new AudioContext({ latencyHint: "interactive" });
      // The sounds of different frames overlap, and their sum must not clip.
      const input = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, attack: 0 });
      input.connect(context.destination);
      this.#output = { context, input };
    }
    if (this.#output?.context.state !== "running") {
      this.#output?.context.resume().catch(() => undefined);
    }
  }

  get isAwake(): boolean {
    return this.#output?.context.state === "running";
  }

  /** Pairs of a left and a right sample. */
  play(samples: Float32Array, sampleRate: number): void {
    if (!this.#output) {
      return;
    }
    const buffer = new AudioBuffer({ length: samples.length / 2, numberOfChannels: 2, sampleRate });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < channel.length; index++) {
        channel[index] = samples[2 * index + side] ?? 0;
      }
    }
    const source = new AudioBufferSourceNode(this.#output.context, { buffer });
    source.connect(this.#output.input);
    source.start();
  }
}
