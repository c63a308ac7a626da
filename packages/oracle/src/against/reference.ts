// Calls the implementation that stands for the truth. Whatever goes wrong here is its fault, and never the port's.
import type { NumericArray } from '@trefoil/core';
import { STORED_ARRAYS } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import { isFloat, storageOf } from '../arithmetic/float-formats.js';
import type { Runner, RunOptions } from '../check/runner.js';
import { Unjudged } from '../contract/judging.js';
import { fieldsOf, isTypedArray, product } from '../contract/signature.js';
import type { Tensors } from '../tensors/tensors.js';

export type Arrays = Record<string, NumericArray>;

/** A reference is not timed, but one that hangs is given up on. */
const LIMIT_MS = 120_000;

export class Reference {
  /** Whether it computes in the signature's own types, as a GPU port does, and not in f64. */
  isPort = false;
  readonly #runner: Runner<object>;
  readonly #tensors: Tensors;
  readonly #options: RunOptions;
  #widens = true;

  constructor(runner: Runner<object>, tensors: Tensors, signal: AbortSignal | undefined) {
    this.#runner = runner;
    this.#tensors = tensors;
    this.#options = { limitMs: LIMIT_MS, signal };
  }

  /** Gives its rules on sizes. */
  async open(): Promise<string | undefined> {
    const { supports, isOnDevice = false } = (await this.#runner.open?.(this.#options)) ?? {};
    [this.isPort, this.#widens] = [isOnDevice, !isOnDevice];
    return supports;
  }

  /** The input with its floats as the reference takes them. */
  prepare(input: object): Arrays {
    const floats = this.#tensors.declaration.inputs.filter(({ type }) => isFloat(type) && this.#widens);
    return {
      ...input,
      ...Object.fromEntries(
        floats.map(({ name }) => [name, new Float64Array(fieldsOf<NumericArray>(input)[name])]),
      ),
    };
  }

  /** Floats come back as f64, and integers wrapped to their types. */
  async call(inputs: readonly Arrays[]): Promise<Arrays[]> {
    const results: Arrays[] = [];
    while (results.length < inputs.length) {
      const batch = inputs.slice(results.length, results.length + (this.#runner.batchSize ?? 1));
      for (const { output, failures, leftOut, printed } of await this.#runner.run(batch, this.#options)) {
        const input = inputs[results.length];
        if (leftOut !== undefined) throw new Unjudged(`the reference could not run them: ${leftOut}`);
        // It has its own copy to change.
        const failure = failures.find(({ kind }) => kind !== 'modified-input');
        const said = printed ? `; it printed: ${printed}` : '';
        if (failure || !output)
          throw this.#fault(input, `${failure?.message.replace(/^the (port|shader) /, 'it ')}${said}`);
        results.push(this.#outputsOf(input, output));
      }
    }
    return results;
  }

  #outputsOf(input: Arrays, output: object): Arrays {
    const sizes = this.#tensors.sizesOf(input);
    const converted = this.#tensors.declaration.outputs.map((tensor) => {
      const [{ name, type }, length] = [tensor, product(this.#tensors.shapeOf(tensor, sizes))];
      const given = fieldsOf(output)[name];
      if (!(isTypedArray(given) || Array.isArray(given)) || given.length !== length)
        throw this.#fault(input, `its ${name} is not a typed array of ${length} elements`);
      this.isPort ||= tagOf(given) === 'Float32Array';
      return [name, isFloat(type) ? new Float64Array(given) : new STORED_ARRAYS[storageOf(type).type](given)];
    });
    return Object.fromEntries(converted);
  }

  #fault(input: Arrays, what: string): Unjudged {
    const sizes = Object.entries(this.#tensors.sizesOf(input)).map((own) => own.join(' is '));
    return new Unjudged(
      `the reference is at fault${sizes.length > 0 ? `, where ${sizes.join(', ')}` : ''}: ${what}`,
      true,
    );
  }
}
