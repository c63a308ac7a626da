import { type NumericArray, STORED_ARRAYS, type StoredType, show, TrefoilError } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import type { NarrowFloat } from '../arithmetic/float-formats.js';
import type { Failure } from './failure.js';

export interface InputArray {
  type: StoredType;
  /** With f32: a kernel's memory holds it in two bytes, and every value fits. */
  format?: NarrowFloat | undefined;
  /** The axes of an image or a matrix: parameters' names, numbers, or functions of the input. The default is one axis. */
  shape?: readonly (string | number | ((input: object) => number))[] | undefined;
  /** Shrinking must not edit its elements. */
  isStructure?: boolean | undefined;
}

export interface OutputArray<Input> {
  type: StoredType;
  format?: NarrowFloat | undefined;
  /** If `isVariable`, that of the longest right output, whose first axis may be shorter. */
  shape(input: Input): number[];
  isVariable?: boolean | undefined;
}

export interface Signature<Input> {
  inputs: Readonly<Record<string, InputArray>>;
  parameters?: readonly string[] | undefined;
  outputs: Readonly<Record<string, OutputArray<Input>>>;
}

export function product(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total * number, 1);
}

export function isTypedArray(value: unknown): value is NumericArray {
  return ArrayBuffer.isView(value) && tagOf(value) !== 'DataView';
}

/** An object's members by name. */
export function fieldsOf<Value = unknown>(object: object): Record<string, Value> {
  return object as Record<string, Value>;
}

export function arraysIn(object: object): [string, NumericArray][] {
  return Object.entries(object).filter(([, value]) => isTypedArray(value));
}

export function shapeOfInput({ shape }: InputArray, array: NumericArray, input: object): number[] {
  const sideOf = (axis: NonNullable<typeof shape>[number]): number =>
    typeof axis === 'string' ? fieldsOf<number>(input)[axis] : typeof axis === 'number' ? axis : axis(input);
  return shape?.map(sideOf) ?? [array.length];
}

export function requireSignature<Input>(contract: {
  name: string;
  signature?: Signature<Input>;
}): Signature<Input> {
  if (contract.signature) return contract.signature;
  const message = `the contract ${show(contract.name)} has no signature, which programs, shaders and case folders need`;
  throw new TrefoilError('invalid-argument', message);
}

/** Missing and wrongly typed outputs, and those of a fixed length that have another. */
export function judgeForm<Input>({ outputs }: Signature<Input>, input: Input, output: object): Failure[] {
  return Object.entries(outputs).flatMap(([name, { type, shape, isVariable }]): Failure[] => {
    const got = fieldsOf(output)[name];
    const [className, length] = [STORED_ARRAYS[type].name, product(shape(input))];
    if (tagOf(got) === className && (isVariable || (got as NumericArray).length === length)) return [];
    const elements = (count: number): string => (count === 1 ? 'one element' : `${count} elements`);
    const found =
      got === undefined ? 'missing' : `${show(got)}${isTypedArray(got) ? ` of ${elements(got.length)}` : ''}`;
    const wanted = `${show(new STORED_ARRAYS[type]())}${isVariable ? '' : ` of ${elements(length)}`}`;
    return [{ message: `${name} is ${found}, but must be ${wanted}`, kind: 'bad-output', output: name }];
  });
}

/** For each output, the most elements that a right one has. */
export type Lengths = Readonly<Record<string, number>>;

export function lengthsOf<Input>(signature: Signature<Input> | undefined, input: Input): Lengths {
  const outputs = Object.entries(signature?.outputs ?? {});
  return Object.fromEntries(outputs.map(([name, { shape }]) => [name, product(shape(input))]));
}

/** An output that is too long by no more than this is still fetched, since the judge can say more about it. */
const SPARE_ELEMENTS = 2 ** 16;

/** Why an output is not worth fetching, if it is not. */
export function excessOf(length: number, most: number = Number.POSITIVE_INFINITY): string | undefined {
  return length > most + SPARE_ELEMENTS
    ? `has ${length} elements, but no right one has more than ${most} here`
    : undefined;
}

export function elementsIn(object: object): number {
  return arraysIn(object).reduce((total, [, array]) => total + array.length, 0);
}
