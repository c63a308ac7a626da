import { convolve, gaussianBlur } from '@trefoil/convolution';
import { generatePixels, imageBlurContract, imageConvolveContract } from '@trefoil/convolution/oracle';
import { loadConvolution, WasmRuntime } from '@trefoil/convolution/wasm';
import { PIXEL_TYPES } from '@trefoil/core';
import { describe, expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const kinds = PIXEL_TYPES.flatMap((type) =>
  [1, 2, 3, 4].flatMap((channels) => [
    { type, channels, outputType: type },
    { type, channels, outputType: PIXEL_TYPES.filter((other) => other !== type)[channels % 2] },
  ]),
);

describe.each(['reference', 'wasm'])('%s meets the contract', (backend) => {
  test.each(kinds)('for $channels × $type to $outputType', async (kind) => {
    const small = { ...kind, maxWidth: 40, maxHeight: 40, maxRadius: 24 };
    // Wider than a WASM strip.
    const wide = { ...kind, maxWidth: 2400 / kind.channels, maxHeight: 3, maxRadius: 9 };
    for (const options of backend === 'wasm' ? [small, wide] : [small]) {
      await expectToPass(
        imageConvolveContract(options),
        (input) => convolve(input, { ...input, backend }),
        10,
      );
      if (kind.channels % 2 === 0) {
        const own = imageConvolveContract(options);
        const generator = own.generator.map((input) => ({ ...input, alpha: true, keepAlpha: true }));
        await expectToPass({ ...own, generator }, (input) => convolve(input, { ...input, backend }), 3);
      }
      const contract = imageBlurContract({ ...options, alpha: kind.channels % 2 === 0 });
      await expectToPass(contract, (input) => gaussianBlur(input, { ...input, backend }), 10);
    }
  });
});

describe.each([{ shared: false }, { shared: true }])('in WASM memory, shared: $shared', ({ shared }) => {
  const size = { width: 900, height: 21, channels: 2 };

  test.each(PIXEL_TYPES)('%s gives the bits of a streamed copy, and writes nowhere else', async (type) => {
    const wasm = await loadConvolution(new WasmRuntime({ shared }));
    const pixels = generatePixels(type, 'any levels', size, 1);
    const [data, result, guard] = [0, 1, 2].map(() => wasm.allocate(type, pixels.length));
    data.view.set(pixels);
    wasm.gaussianBlur({ ...size, data }, { sigma: 2 }, result);
    const streamed = await gaussianBlur({ ...size, data: pixels }, { sigma: 2, backend: 'wasm' });
    expect(result.view.every((value, i) => value === streamed.data[i])).toBe(true);
    expect(
      data.view.every((value, i) => value === pixels[i]) && guard.view.every((value) => value === 0),
    ).toBe(true);
  });

  test('alpha is kept when the call grows the memory', async () => {
    const wasm = await loadConvolution(new WasmRuntime({ shared }));
    const [data, result] = [0, 1].map(() => wasm.allocate('u8', 900 * 21 * 2));
    data.view.fill(7);
    wasm.convolve({ ...size, data, alpha: true }, { kernelY: Array(21).fill(1), keepAlpha: true }, result);
    expect(result.view.every((value, i) => value === (i % 2 ? 7 : 147))).toBe(true);
  });

  test('a view is still read right when the call grows the memory', async () => {
    const wasm = await loadConvolution(new WasmRuntime({ shared }));
    const data = wasm.allocate('u8', 900 * 21 * 2).view.fill(7);
    expect(new Set(wasm.gaussianBlur({ ...size, data }, { sigma: 2 }).data)).toEqual(new Set([7]));
  });
});

test('a result array that cannot serve is refused', async () => {
  const wasm = await loadConvolution();
  const image = { data: wasm.allocate('u8', 4), width: 2, height: 2 };
  const into = (result) => () => wasm.convolve(image, { kernelX: [1] }, result);
  expect(into(image.data)).toThrow(/another array/);
  expect(into(wasm.allocate('f32', 4))).toThrow(/result's type/);
  expect(into(wasm.allocate('u8', 5))).toThrow(/result's length/);
  expect(() => wasm.convolve(image, { kernelX: [1], into: new Uint8Array(4) })).toThrow(/third argument/);
});
