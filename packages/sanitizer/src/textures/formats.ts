// Texel formats: how the bytes of each become four numbers, and back.
import { fromFloat16Bits, roundToFloat16, toFloat16Bits } from '@trefoil/core/internal';

export interface Format {
  name: string;
  bytes: number;
  sampleType: 'float' | 'uint' | 'sint' | 'depth';
  decode(view: DataView, offset: number): number[];
  encode(view: DataView, offset: number, texel: readonly number[]): void;
}

interface Codec {
  decode(bits: number, width: number): number;
  encode(value: number, width: number): number;
}

const single = new Float32Array(1);
const word = new Uint32Array(single.buffer);

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(+value || 0, high));
const signed = (bits: number, width: number): number => (bits << (32 - width)) >> (32 - width);

const CODECS: Readonly<Record<string, Codec>> = {
  uint: { decode: (bits) => bits, encode: (value, width) => clamp(value, 0, 2 ** width - 1) },
  sint: { decode: signed, encode: (value, width) => clamp(value, -(2 ** (width - 1)), 2 ** (width - 1) - 1) },
  unorm: {
    decode: (bits, width) => Math.fround(bits / (2 ** width - 1)),
    encode: (value, width) => Math.round(clamp(value, 0, 1) * (2 ** width - 1)),
  },
  snorm: {
    decode: (bits, width) => Math.fround(Math.max(signed(bits, width) / (2 ** (width - 1) - 1), -1)),
    encode: (value, width) => Math.round(clamp(value, -1, 1) * (2 ** (width - 1) - 1)),
  },
  float: {
    decode(bits, width) {
      word[0] = bits;
      return width === 16 ? fromFloat16Bits(bits) : single[0];
    },
    encode(value, width) {
      single[0] = value;
      return width === 16 ? toFloat16Bits(roundToFloat16(value)) : word[0];
    },
  },
  /** A binary16 without its sign and its last bits. */
  ufloat: {
    decode: (bits, width) => fromFloat16Bits(bits << (15 - width)),
    encode: (value, width) => toFloat16Bits(roundToFloat16(Math.max(value, 0))) >> (15 - width),
  },
};

const PACKED: Readonly<Record<string, number[]>> = {
  rgb10a2: [10, 10, 10, 2],
  rg11b10: [11, 11, 10],
  rgb9e5: [9, 9, 9, 5],
};
const NAMES =
  /^(?:(r|rg|rgba)(?:(8|16)(unorm|snorm)|(8|16|32)([us]int)|(16|32)(float))|(?:rgba|bgra)8unorm(-srgb)?|rgb10a2(unorm|uint)|(rg11b10|rgb9e5)ufloat|depth16unorm|depth32float)$/;

function linearOf(value: number): number {
  return Math.fround(value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
}

/** Undefined for one that is compressed, has a stencil, or has no defined bytes. */
export function formatOf(name: string): Format | undefined {
  if (!NAMES.test(name)) return undefined;
  const [, layout, encoding, srgb] = /^(.*\d)([a-z]+)(-srgb)?$/.exec(name) as string[];
  const [, channels, width] = /^(\D+)(\d+)/.exec(layout.replace('depth', 'r')) as string[];
  const widths = PACKED[layout] ?? [...channels].map(() => Number(width));
  const starts = widths.map((_, i) => widths.slice(0, i).reduce((a, b) => a + b, 0));
  const [codec, order] = [CODECS[encoding], channels === 'bgra' ? [2, 1, 0, 3] : [0, 1, 2, 3]];
  const fieldOf = (view: DataView, offset: number, i: number): number => {
    if (layout in PACKED) return (view.getUint32(offset, true) >>> starts[i]) % 2 ** widths[i];
    const at = offset + starts[i] / 8;
    return widths[i] === 8
      ? view.getUint8(at)
      : widths[i] === 16
        ? view.getUint16(at, true)
        : view.getUint32(at, true);
  };
  return {
    name,
    bytes: widths.reduce((a, b) => a + b) / 8,
    sampleType: name.startsWith('depth')
      ? 'depth'
      : encoding.endsWith('int')
        ? (encoding as 'uint')
        : 'float',
    decode(view, offset) {
      const texel = [0, 0, 0, 1];
      if (layout === 'rgb9e5') {
        for (let i = 0; i < 3; i++)
          texel[i] = fieldOf(view, offset, i) * 2 ** (fieldOf(view, offset, 3) - 24);
        return texel;
      }
      for (let i = 0; i < widths.length; i++)
        texel[order[i]] = codec.decode(fieldOf(view, offset, i), widths[i]);
      return srgb ? texel.map((value, i) => (i < 3 ? linearOf(value) : value)) : texel;
    },
    encode(view, offset, texel) {
      const fields = widths.map((own, i) => codec.encode(texel[order[i]], own));
      if (layout in PACKED)
        view.setUint32(
          offset,
          fields.reduce((bits, field, i) => bits | (field << starts[i]), 0),
          true,
        );
      else
        for (const [i, field] of fields.entries())
          view[`setUint${widths[i] as 32}`](offset + starts[i] / 8, field, true);
    },
  };
}
