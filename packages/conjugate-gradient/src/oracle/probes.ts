// The sweep for ports of CG.
import {
  createRandom,
  type Kinds,
  largeSizes,
  type Probe,
  probesOf,
  type Sizes,
  sweepSizes,
} from '@trefoil/oracle';
import type { PortInput } from './judge.js';
import { MATRIX_SHAPES, type MatrixShape } from './matrices.js';
import {
  drawn,
  earlyIterate,
  exchanged,
  flawedStencil,
  laplacian,
  lastRows,
  longRow,
  spreadSpectrum,
  twoScales,
} from './port-systems.js';
import type { Draw } from './systems.js';

export function cgProbes(
  {
    shapes = MATRIX_SHAPES,
    maxCondition = Number.POSITIVE_INFINITY,
    iterates = false,
  }: { shapes?: readonly MatrixShape[]; maxCondition?: number; iterates?: boolean },
  seed: number,
  isThorough: boolean,
): Probe<PortInput>[] {
  const random = createRandom(seed);
  const rowsOf = (counts: number[]): Sizes[] => counts.map((rows) => ({ rows }));
  const at = (kinds: Kinds<PortInput>, ...counts: number[]): Probe<PortInput>[] =>
    probesOf(kinds, rowsOf(counts), random, true);
  const of = (name: string, own: Partial<Draw> & Pick<Draw, 'shape' | 'condition'>): Kinds<PortInput> =>
    shapes.includes(own.shape) && own.condition <= maxCondition ? { [name]: drawn(own) } : {};
  const shaped: Kinds<PortInput> = Object.assign(
    {},
    ...['mesh', ...shapes].map((shape) =>
      of(`a ${shape} matrix`, { shape: shape as MatrixShape, condition: Math.min(10, maxCondition) }),
    ),
  );
  const isAnyShape = shapes === MATRIX_SHAPES;
  // A low condition and a loose tolerance leave the floor far below what a wrong stopping rule costs.
  const stopping = {
    ...of('a loose tolerance', { shape: 'path', condition: 30, tolerance: 0.03 }),
    ...of('a tight tolerance', { shape: 'path', condition: 2, tolerance: 1e-6 }),
    ...of('one large residual among none', {
      shape: 'path',
      condition: 30,
      rhs: 'one element',
      tolerance: 1e-3,
    }),
    ...of('a small b', { shape: 'grid', condition: 10, exponents: [0, -16] }),
    ...of('a small matrix', { shape: 'grid', condition: 10, exponents: [-24, 0] }),
    ...of('a large matrix and a large b', { shape: 'grid', condition: 10, exponents: [24, 24] }),
    ...of('a hub with unequal diagonal entries', { shape: 'network', condition: 100, tolerance: 0.01 }),
  };
  const path = drawn({ shape: 'path', condition: 4 });
  const designed = [
    ...at({ 'a spread spectrum': spreadSpectrum }, 8, 16),
    // With more rows, f32's floor would pass |b|, and so accept x = 0.
    ...at({ 'a residual that grows': laplacian('ones') }, 100, 140),
    ...at({ 'a residual that stands still': laplacian('first') }, 130, 180),
    ...at({ 'the end of a long row': longRow }, 100, 1500, 20_001),
    ...at({ 'slow convergence': laplacian('random') }, 300),
    ...at(
      {
        'a stencil but for one entry': flawedStencil,
        'two scales': twoScales,
        'a band but for two unknowns': exchanged(path, () => 1),
      },
      50,
      1000,
    ),
    ...at({ 'shuffled unknowns': exchanged(path, (rows) => rows) }, 300, 70_001),
  ];
  // Unless thorough, only those just past a power of four.
  const large = largeSizes(random, isThorough).filter((_, i) => isThorough || [0, 2, 3, 4].includes(i));
  return [
    ...probesOf(shaped, rowsOf(sweepSizes(0, isThorough ? 2 ** 14 + 1 : 2049, random)), random, isThorough),
    ...at(stopping, 50, 3000),
    ...at(of('far columns', { shape: 'network', condition: 2, tolerance: 1e-3 }), 70_001),
    ...at(of('a long path', { shape: 'path', condition: 3, tolerance: 1e-3 }), 4097, 20_001, large[0]),
    ...(isAnyShape && maxCondition === Number.POSITIVE_INFINITY ? designed : []),
    ...(isAnyShape ? at({ 'only the last rows': lastRows }, ...large.filter((rows) => rows < 2 ** 25)) : []),
    ...(iterates
      ? at(
          {
            'the first iterate': earlyIterate(1),
            'the second iterate': earlyIterate(2),
            'the third iterate': earlyIterate(3),
          },
          12,
          33,
          100,
        )
      : []),
  ];
}
