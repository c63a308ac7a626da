import { type Image, type PixelType, show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import type { Failure } from '@trefoil/oracle';
import type { ImageExpectation } from './bounds.js';

const ARRAY_TAGS: Readonly<Record<PixelType, readonly string[]>> = {
  u8: ['Uint8Array', 'Uint8ClampedArray'],
  u16: ['Uint16Array'],
  f32: ['Float32Array'],
};

function isRightFloat(got: number, truth: number, allowed: number): boolean {
  if (allowed === Number.POSITIVE_INFINITY && Number.isFinite(truth)) return true;
  // Whether infinities cancel to NaN depends on which taps are merged or underflow.
  if (!Number.isFinite(truth))
    return Number.isNaN(got) || (Number.isNaN(truth) ? !Number.isFinite(got) : got === truth);
  return Math.abs(got - truth) <= allowed;
}

/** Some allowed value rounds to it. A tie may go either way. */
function isRightLevel(got: number, truth: number, allowed: number, maxLevel: number): boolean {
  if (!Number.isFinite(truth)) return got === 0 || (got === maxLevel && truth !== Number.NEGATIVE_INFINITY);
  const [low, high] = [
    got === 0 ? Number.NEGATIVE_INFINITY : got - 0.5,
    got === maxLevel ? Number.POSITIVE_INFINITY : got + 0.5,
  ];
  return truth + allowed >= low && truth - allowed <= high;
}

/** Judges each sample on its own, and reports the first wrong one. */
export function judgeSamples(output: string, expectation: ImageExpectation, samples: unknown): Failure[] {
  const { type, width, channels, truth, allowed } = expectation;
  const data = samples as Float32Array;
  if (!ARRAY_TAGS[type].includes(tagOf(data)) || data.length !== truth.length) {
    const length = ArrayBuffer.isView(data) ? ` of ${data.length} elements` : '';
    const message = `${output} is ${show(data)}${length}, but must be a ${ARRAY_TAGS[type][0]} of ${truth.length}`;
    return [{ message, output, got: samples }];
  }

  const maxLevel = type === 'u8' ? 255 : 65535;
  let [index, wrongCount] = [-1, 0];
  for (let at = 0; at < data.length; at++) {
    const isRight =
      type === 'f32'
        ? isRightFloat(data[at], truth[at], allowed[at])
        : isRightLevel(data[at], truth[at], allowed[at], maxLevel);
    if (!isRight && wrongCount++ === 0) index = at;
  }
  if (wrongCount === 0) return [];

  const pixel = Math.floor(index / channels);
  const place = `x = ${pixel % width}, y = ${Math.floor(pixel / width)}${channels > 1 ? `, channel ${index % channels}` : ''}`;
  const rule = allowed[index] > 0 ? `within ${allowed[index].toPrecision(3)} of` : 'exactly';
  const message = `${output} at ${place} is ${data[index]}, but must be ${rule} ${truth[index]}${type === 'f32' ? '' : ', rounded and clamped'} (${wrongCount} of ${data.length} samples are wrong)`;
  return [{ message, output, index, expected: truth[index], got: data[index], allowed: allowed[index] }];
}

export function judgeImage(expectation: ImageExpectation, image: Image): Failure[] {
  const sizes = (['width', 'height', 'channels'] as const).flatMap((name) =>
    image[name] === expectation[name]
      ? []
      : [{ message: `${name} is ${show(image[name])}, but must be ${expectation[name]}`, output: name }],
  );
  return [...sizes, ...judgeSamples('data', expectation, image.data)];
}
