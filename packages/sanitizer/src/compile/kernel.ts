// An entry point as JavaScript, and what that code expects of those who run it.
import type { EntryPoint, ScalarKind, Span, Variable } from '@trefoil/wgsl';

/** A place in the shader that can be named in a finding, or at which an invocation stops. */
export interface Site {
  kind: 'read' | 'write' | 'index' | 'atomic' | 'barrier' | 'subgroup' | 'loop' | 'use';
  span: Span;
  variable?: Variable | undefined;
  /** A built-in function, the text of what is indexed, or how a value is used. */
  name?: string;
  /** An access to one component of a vector. */
  isComponent?: boolean;
  /** What a subgroup operation computes in. */
  scalar?: ScalarKind;
}

/** An access is known by one number: its invocation's index above these bits, and its site in them. */
export const SITE_BITS = 20;

/** It yields the number of the site at which it stops. */
export type Coroutine = Generator<number, void>;

export interface CompiledShader {
  source: string;
  entry: EntryPoint;
  sites: readonly Site[];
  /** Those in workgroup memory or bound to the pipeline. */
  variables: readonly Variable[];
  /** The initial scalars of all private variables. */
  privates: readonly unknown[];
  /** Whether an invocation ever stops for others. If not, the entry point is a plain function. */
  canStop: boolean;
  /** `bound` has what stands for each of `variables`. Gives the entry point, which takes an invocation. */
  link(workgroup: object, bound: readonly object[]): (invocation: object) => Coroutine | undefined;
}

/** What a shuffle gives from a lane that is not there. It passes through arithmetic, and is a fault only once it has an effect. */
export class Indeterminate {
  readonly site: number;
  readonly invocation: number;
  readonly fromLane: number;
  readonly isAbsent: boolean;

  constructor(site: number, invocation: number, fromLane: number, isAbsent: boolean) {
    this.site = site;
    this.invocation = invocation;
    this.fromLane = fromLane;
    this.isAbsent = isAbsent;
  }
}
