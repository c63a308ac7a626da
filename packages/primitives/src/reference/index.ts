// The functions of the package's main entry, synchronous and in plain loops.
import type { Options } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { createFunctions, type Primitives } from '../functions.js';
import { reference } from './loops.js';

type Functions = Primitives<false, Options>;
const functions: Functions = createFunctions((operation, check) => runNow(reference(operation)(check())));

export const scan: Functions['scan'] = functions.scan;
export const sort: Functions['sort'] = functions.sort;
export const argsort: Functions['argsort'] = functions.argsort;
export const sortByKey: Functions['sortByKey'] = functions.sortByKey;
export const topK: Functions['topK'] = functions.topK;
export const quantiles: Functions['quantiles'] = functions.quantiles;
export const gather: Functions['gather'] = functions.gather;
export const runLengths: Functions['runLengths'] = functions.runLengths;
