// One call of a shader, as plain data: a host in another process can make it.
import type { NumericArray, StoredType } from '@trefoil/core';
import type { Action } from './directives.js';
import type { Binding } from './reflect.js';

export interface LaunchBuffer extends Binding {
  role: 'input' | 'output' | 'length' | 'scratch' | 'params';
  /** What the shader may use. The guard band runs from there to `boundBytes`. */
  dataBytes: number;
  boundBytes: number;
  /** An input's elements. */
  data?: NumericArray;
  /** An output's type, and the buffer that holds its length if that varies. */
  elementType?: StoredType;
  lengthBuffer?: string;
}

export interface Launch {
  buffers: LaunchBuffer[];
  /** For each entry point, the buffers that it may use. */
  uses: Record<string, string[]>;
  steps: Action[];
  variables: Record<string, number>;
}

/** The least that WebGPU promises along an axis. */
export const MAX_WORKGROUPS = 65_535;

/** A NaN as f32, and large as an integer. */
export const POISON = 0x7fc0dead;
