// The same shaders on the sanitizer and on Dawn.
import { createSanitizer } from '@trefoil/sanitizer';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { runs } from '../../../test-support/effort.js';
import { countLanes } from '../../../test-support/subgroups.js';
import { getGpu } from '../../runtime-webgpu/dist/index.js';
import { createRandom } from '../dist/run/order.js';
import { RECORD_WORDS, randomProgram } from './programs.js';
import { deviceOf, dispatch } from './run.js';

const dawn = hasWebgpu && (await deviceOf(await getGpu()));
const lanes = dawn && (await countLanes(dawn));
const sanitizer = createSanitizer({ subgroupSize: Number(lanes) || 'none' });
const own = await deviceOf(sanitizer.gpu);

const onBoth = (code, bind) =>
  Promise.all([own, dawn].map(async (device) => (await dispatch(device, code, bind(device))).at(-1)));

function randomWords(count, seed) {
  const [random, edges] = [createRandom(seed), [0, 1, 2, 31, 32, 33, 2 ** 31, 2 ** 31 - 1, 2 ** 32 - 1]];
  return Uint32Array.from(
    { length: count },
    () => [edges[random(9)], random(40), random(2 ** 32), random(2 ** 32)][random(4)],
  );
}

const INVOCATIONS = 64;
const each = (names, call) => names.split(' ').map(call);

/** The operands, from twelve words. Floats are 64ths: a from −4 to 4, p from 1/64 to 4, and t from 0 to 1. */
const OPERANDS = (keyword, words, float = 'f32') => `
  ${keyword} u = ${words[0]}; ${keyword} v = ${words[1]}; ${keyword} w = ${words[2]};
  ${keyword} i = bitcast<vec4i>(u); ${keyword} j = bitcast<vec4i>(v);
  ${keyword} a = (vec4<${float}>(u % 511) - 255) / 64; ${keyword} b = (vec4<${float}>(v % 511) - 255) / 64;
  ${keyword} p = vec4<${float}>(w % 256 + 1) / 64; ${keyword} t = vec4<${float}>(w % 63 + 1) / 64;
  ${keyword} odd = floor(a * 6) / 16 + 1.0 / 32; // Packing these meets no tie, which may round either way.
  ${keyword} m = mat2x3(a.xyz, b.xyz); ${keyword} n = mat3x2(p.xy, p.zw, a.yw);`;

/** Each gives four words, or four floats that no step rounds. */
const INTEGERS = [
  ...each('+ - * / % & | ^', (sign) => `u ${sign} v`),
  ...each('+ - * / % & | ^', (sign) => `i ${sign} j`),
  ...each('u<<v u>>v i<<v i>>v -i ~i ~u abs(i) sign(i) min(i,j) max(u,v) clamp(i,j/2-9,j/2+9) u*v.x', String),
  ...each(
    '< <= > >= == !=',
    (sign) => `vec4u(u ${sign} v) + 2 * vec4u(i ${sign} j) + 4 * vec4u(a ${sign} b)`,
  ),
  ...each(
    'countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits',
    (name) => [`${name}(u)`, `${name}(i)`],
  ).flat(),
  ...each('u i', (x) => [`extractBits(${x}, v.x, w.x)`, `insertBits(${x}, ${x}.wzyx, v.x, w.x)`]).flat(),
  'vec4(dot(u, v), u32(dot(i, j)), dot4U8Packed(u.x, v.x), u32(dot4I8Packed(u.x, v.x)))',
  'vec4(pack4xI8(i), pack4xU8(u), pack4xI8Clamp(i), pack4xU8Clamp(u))',
  'vec4u(vec4(all(u < v), any(u < v), bool(u.x), !bool(a.x)))',
  ...each(
    'unpack4xI8(u.x) unpack4xU8(u.x) select(u,v,u<w) select(u,v,u.x<w.x) vec4i(a*9) vec4u(a*9) frexp(p).exp',
    String,
  ),
];
const EXACT = [
  ...each(
    'a+b a-b a*b -a abs(a) ceil(a) floor(a) fract(a) round(a*8) trunc(a) sign(a) min(a,b) max(a,b) saturate(a)',
    String,
  ),
  ...each(
    'step(a,b) clamp(a,-p,p) fma(a,b,p) mix(a,b,t) mix(a,b,t.x) ldexp(a,i%4) frexp(p).fract modf(a).fract modf(a).whole',
    String,
  ),
  ...each(
    'vec4(cross(a.xyz,b.xyz),dot(a,b)) faceForward(a,b,p) vec4(m*p.xy,0) vec4(p.xyz*m,transpose(m)[2]) vec4((n*m)[1],(m*n)[2].xy)',
    String,
  ),
  'vec4((m + m * 2 - m)[1], determinant(mat2x2(a.xy, b.zw)))',
];
const F32_ONLY = [
  'vec4u(pack2x16float(a.xy), pack4x8unorm(odd), pack4x8snorm(odd), 0)',
  'vec4u(pack2x16unorm(odd.xy), pack2x16snorm(odd.xy), vec2u(vec2(3e9, -1) * p.x * 256))',
  'vec4(unpack2x16float((u.x & 0xbbffbbff) | 0x04000400), quantizeToF16(a.xy))',
  'vec4f(i >> vec4(8))',
  'vec4i(a * 1e10)',
];
/** WGSL allows these errors of up to 2^−11, as for sin, or 4096 units in the last place, as for atan, and twice that where two such make one. */
const ROUNDED = [
  ...each(
    'sin cos atan asinh tanh sinh cosh exp exp2 degrees radians normalize',
    (name) => `${name}(a * 0.75)`,
  ),
  ...each('log log2 sqrt inverseSqrt', (name) => `${name}(p)`),
  ...each(
    'acos(t) asin(t) atanh(t*0.9) acosh(p+1.5) tan(t) atan2(a+0.001,p) pow(p,t) a/p (p+4)%1.37 smoothstep(a,a+p,b) reflect(a,t)',
    String,
  ),
  ...each('unpack4x8unorm(u.x) unpack4x8snorm(u.x) vec4(unpack2x16unorm(u.x),unpack2x16snorm(u.x))', String),
  'refract(normalize(p), normalize(t), 0.7)',
  'vec4(length(a), distance(a, b), determinant(mat3x3(a.xyz, b.xyz, t.xyz)), determinant(mat4x4(a, b, p, t) * 0.25))',
];
const SUBGROUPS = [
  ...each(
    'Add ExclusiveAdd InclusiveAdd Mul ExclusiveMul InclusiveMul Min Max And Or Xor BroadcastFirst',
    (name) => `subgroup${name}(u)`,
  ),
  ...each(
    'subgroupMin(i) subgroupAdd(a) subgroupMax(a) subgroupBallot(u.x<v.x) subgroupBroadcast(u,3) subgroupShuffle(a,v.x%4)',
    String,
  ),
  ...each('subgroupShuffleXor(u,3) quadBroadcast(u,2) quadSwapX(u) quadSwapY(a) quadSwapDiagonal(i)', String),
  'vec4u(vec3u(vec3(subgroupAll(u.x != 1), subgroupAny(u.x == 1), subgroupElect())), lane + 256 * size)',
  'select(u, subgroupShuffleUp(u, 2), lane >= 2)',
  'select(u, subgroupShuffleDown(u, 1), lane + 1 < size)',
  'diverged(u.x)',
];
const DIVERGED = `fn diverged(x: u32) -> vec4u {
  var r = vec4u();
  if (x % 2 == 0) { r.x = subgroupAdd(x); } else { r.x = subgroupBallot(true).x; }
  r.y = subgroupAdd(1u);
  for (var k = 0u; k < x % 5; k++) { if ((x >> k) % 3 == 0) { continue; } r.z = r.z * 7 + subgroupExclusiveAdd(k + 1); }
  if (x % 3 == 0) { return r; }
  return vec4(r.xyz, subgroupBallot(true).x);
}`;

/** `wrap` turns each expression into four words. */
function tableShader(
  expressions,
  { float, wrap = (code) => `bitcast<vec4u>(${code})`, head = '', builtins = '', operands },
) {
  return `${head}
  @group(0) @binding(0) var<storage> words: array<vec4u>;
  @group(0) @binding(1) var<storage, read_write> results: array<array<vec4u, ${INVOCATIONS}>>;
  @compute @workgroup_size(${INVOCATIONS}) fn main(@builtin(local_invocation_index) id: u32${builtins}) {
    _ = words[0]; ${
      operands ??
      OPERANDS(
        'let',
        [0, 1, 2].map((k) => `words[3 * id + ${k}]`),
        float,
      )
    }
    ${expressions.map((code, k) => `results[${k}][id] = ${wrap(code)};`).join('\n')}
  }`;
}

/** The expressions whose results differ, each with its first difference. Zeros are equal whatever their signs. */
function differences(expressions, [got, wanted], agree = (a, b) => a === b || (a | b) === -(2 ** 31)) {
  return expressions.flatMap((code, k) => {
    const [mine, theirs] = [got, wanted].map((all) =>
      all.subarray(4 * INVOCATIONS * k, 4 * INVOCATIONS * (k + 1)),
    );
    const at = mine.findIndex((value, index) => !agree(value, theirs[index]));
    return at < 0 ? [] : `${code}: ${mine[at]}, not ${theirs[at]}, at ${at}`;
  });
}

async function compareTable(expressions, options, Results = Uint32Array, agree = undefined) {
  for (let seed = 0; seed < runs(1); seed++) {
    const bind = () => [
      randomWords(12 * INVOCATIONS, seed),
      new Results(4 * INVOCATIONS * expressions.length),
    ];
    expect(
      differences(expressions, await onBoth(tableShader(expressions, options), bind), agree),
      `seed ${seed}`,
    ).toEqual([]);
  }
}

describe.skipIf(!hasWebgpu)('as on Dawn', () => {
  const isEqual = (a, b) => a === b;
  test('integer operators and functions', () =>
    compareTable([...INTEGERS, ...F32_ONLY], {}, Uint32Array, isEqual));
  test('exact float operators and functions', () => compareTable(EXACT, {}, Float32Array, isEqual));
  test('float functions that round', () =>
    compareTable(
      ROUNDED,
      {},
      Float32Array,
      (a, b) => Math.abs(a - b) <= 2 ** -10 * Math.max(1, Math.abs(a)),
    ));

  test.runIf(dawn.features?.has('shader-f16'))('f16', () => {
    const once = each(
      'a+b a*b a*p floor(a) fract(a) ldexp(a,i%4) vec4h(u%2048) bitcast<vec4h>(bitcast<vec2u>(a.wzyx))',
      String,
    );
    const options = { head: 'enable f16;', float: 'f16', wrap: (code) => `bitcast<vec4u>(vec4f(${code}))` };
    // WGSL lets a result be either neighbour of the exact one.
    return compareTable(once, options, Float32Array, (a, b) => Math.abs(a - b) <= 2 ** -10 * Math.abs(a));
  });

  test.runIf(lanes !== 'none')('subgroup functions', () => {
    const builtins = ', @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) size: u32';
    return compareTable(SUBGROUPS, {
      head: `enable subgroups; diagnostic(off, subgroup_uniformity); ${DIVERGED}`,
      builtins,
    });
  });

  test('constants', async () => {
    const words = ['vec4(3u, 200, 77, 12)', 'vec4(5u, 9, 2, 20)', 'vec4(7u, 30, 101, 4)'];
    const abstract = [
      'vec4(7 / 2, -7 % 3, 1 << 30, (1 << 40) >> 38)',
      'vec4(0x10, 0xfu, u32(1e2 > 99), u32(true))',
      'vec4(0x1.8p1, 0x.8, 1.5e-1f, 0x1p-2f)',
      'vec4(1, 2.5, 3, 4) * 2',
      'vec4(max(1, 2.5), abs(-3), dot(vec2(1, 2), vec2(3, 4)), floor(2.7))',
      'vec4(array(1, 2u)[1], u32(4294967040), bitcast<u32>(-256i), countOneBits(7u))',
    ];
    const expressions = [...INTEGERS, ...EXACT, ...abstract];
    const wrap = (code) => `bitcast<vec4u>(vec4f(${code}))`;
    await compareTable(expressions, { operands: OPERANDS('const', words), wrap }, Float32Array, isEqual);
  });

  test.each(Array.from({ length: runs(12) }, (_, seed) => seed))('random program %i', async (seed) => {
    const code = randomProgram(seed);
    const [got, wanted] = await onBoth(code, () => [
      randomWords(24, seed),
      new Uint32Array(8 * RECORD_WORDS),
    ]);
    expect(got, code).toEqual(wanted);
  });

  function textureOf(device, format, bytesPerTexel, size, dimension, view) {
    const mipLevelCount = dimension === '1d' ? 1 : 3;
    const texture = device.createTexture({ format, size, dimension, mipLevelCount, usage: 6 });
    for (let mipLevel = 0; mipLevel < mipLevelCount; mipLevel++) {
      const sizes = size.map((own, axis) =>
        axis < 2 || dimension === '3d' ? Math.max(1, own >> mipLevel) : own,
      );
      // No float is infinite, or over 2.
      const data = randomWords(4 * 8 * 8 * 12, mipLevel).map(
        (word, k) => ((word ^ (k * 0x9e3779b9)) & 0x3bdebbdf) | 0x20012000,
      );
      device.queue.writeTexture(
        { texture, mipLevel },
        data,
        { bytesPerRow: sizes[0] * bytesPerTexel, rowsPerImage: sizes[1] },
        sizes,
      );
    }
    return texture.createView({ dimension: view });
  }

  const TEXTURES = { flat: '2d', layers: '2d_array', volume: '3d', cube: 'cube', line: '1d' };
  const LOOKUPS = [
    ...each(
      'textureLoad(flat,u.xy%4,1) textureLoad(layers,u.xy%8,v.x%3,0) textureLoad(volume,u.xyz%2,2) textureLoad(line,u.x%8,0)',
      String,
    ),
    ...each(
      'textureSampleLevel(flat,s,c.xy,0,vec2(1,-2)) textureSampleLevel(flat,s,c.xy,t.x*1.9+0.003) textureSampleLevel(volume,s,c,0)',
      String,
    ),
    ...each(
      'textureSampleLevel(layers,s,c.xy,v.x%5,1) textureSampleLevel(cube,s,vec3(c.xy/6,1),0) textureSampleLevel(cube,s,vec3(-1,c.xy/6),0)',
      String,
    ),
    ...each(
      'textureSampleLevel(cube,s,vec3(c.x/6,1,c.y/6),0) textureGather(1,flat,s,c.xy) textureGather(0,layers,s,c.xy,2,vec2(1,1))',
      String,
    ),
    ...each(
      'textureSampleGrad(flat,s,c.xy,vec2(0.25,0),vec2(0,0.125)) textureSampleBaseClampToEdge(flat,s,c.xy)',
      String,
    ),
    'vec4f(vec4(textureDimensions(volume, 1).yz, textureNumLayers(layers), textureNumLevels(cube)))',
  ];

  test.each([
    ['rgba8unorm', 4, 'linear', 'repeat'],
    ['rgba8unorm-srgb', 4, 'nearest', 'mirror-repeat'],
    ['bgra8unorm', 4, 'linear', 'clamp-to-edge'],
    ['rg8snorm', 2, 'linear', 'mirror-repeat'],
    ['rgba16float', 8, 'nearest', 'repeat'],
    ['rgb10a2unorm', 4, 'nearest', 'clamp-to-edge'],
    ['rg11b10ufloat', 4, 'nearest', 'repeat'],
    ['rgb9e5ufloat', 4, 'nearest', 'repeat'],
  ])('textures of %s (%i bytes), %s and %s', async (format, bytes, filter, mode) => {
    const declarations = Object.entries(TEXTURES).map(
      ([name, shape], k) => `@group(0) @binding(${k + 2}) var ${name}: texture_${shape}<f32>;`,
    );
    const head = `${declarations.join('')} @group(0) @binding(7) var s: sampler;`;
    const operands = `${OPERANDS(
      'let',
      [0, 1, 2].map((k) => `words[3 * id + ${k}]`),
    )} let c = a.xyz + 1.0 / 128;`;
    const bind = (device) => [
      randomWords(12 * INVOCATIONS, 1),
      new Float32Array(4 * INVOCATIONS * LOOKUPS.length),
      textureOf(device, format, bytes, [8, 8, 1], '2d', '2d'),
      textureOf(device, format, bytes, [8, 8, 3], '2d', '2d-array'),
      textureOf(device, format, bytes, [8, 8, 8], '3d', '3d'),
      textureOf(device, format, bytes, [8, 8, 6], '2d', 'cube'),
      textureOf(device, format, bytes, [8, 1, 1], '1d', '1d'),
      device.createSampler({
        magFilter: filter,
        minFilter: filter,
        mipmapFilter: filter,
        addressModeU: mode,
        addressModeV: mode,
        addressModeW: mode,
      }),
    ];
    // Vulkan promises a filter's weights to four bits.
    const agree = (a, b) => Math.abs(a - b) <= (filter === 'linear' ? 2 ** -4 : 2 ** -8);
    expect(differences(LOOKUPS, await onBoth(tableShader(LOOKUPS, { head, operands }), bind), agree)).toEqual(
      [],
    );
  });

  test('and none of that is accused', () => {
    expect(sanitizer.findings).toEqual([]);
    expect(sanitizer.dispatches).toBeGreaterThan(20);
  });
});
