const BLOCK_BITS = 11;
const BLOCK_SIZE = 1 << BLOCK_BITS;

/** A list of strings, joined in blocks. Millions of small live strings would make the collector the main cost. */
export class PackedStrings {
  readonly #blocks: { text: string; offsets: Uint32Array }[] = [];
  #recent: string[] = [];

  get length(): number {
    return this.#blocks.length * BLOCK_SIZE + this.#recent.length;
  }

  push(value: string): void {
    if (this.#recent.push(value) < BLOCK_SIZE) return;
    const offsets = new Uint32Array(BLOCK_SIZE + 1);
    for (let i = 0; i < BLOCK_SIZE; i++) offsets[i + 1] = offsets[i] + this.#recent[i].length;
    this.#blocks.push({ text: this.#recent.join(''), offsets });
    this.#recent = [];
  }

  get(index: number): string {
    const block = this.#blocks[index >>> BLOCK_BITS];
    const i = index & (BLOCK_SIZE - 1);
    return block ? block.text.slice(block.offsets[i], block.offsets[i + 1]) : this.#recent[i];
  }
}
