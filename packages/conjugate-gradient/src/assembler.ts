// Assembles the same triplets again with new values, as each step of a simulation does.
import {
  csrFromTriplets,
  findEntry,
  type SortedCsrMatrix,
  type TripletOptions,
  type Triplets,
} from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';

export interface Assembler {
  /** What `csrFromTriplets` gives. */
  matrix: SortedCsrMatrix;
  /** What the matrix's `values` would be with these for the triplets', bit for bit. It sorts nothing. */
  assemble(values: ArrayLike<number>): Float64Array<ArrayBuffer>;
}

export function createAssembler(triplets: Triplets, options: TripletOptions = {}): Assembler {
  const matrix = csrFromTriplets(triplets, options);
  const [{ rows, columns }, entryCount] = [triplets, matrix.values.length];
  const places = new Uint32Array(rows.length).map((_, k) => findEntry(matrix, rows[k], columns[k]));
  const mirrors = options.symmetric ? places.map((_, k) => findEntry(matrix, columns[k], rows[k])) : places;
  return {
    matrix,
    assemble(values) {
      if (values?.length !== places.length)
        throw invalidArgument(
          'the length of values',
          values?.length,
          `that of the triplets, ${places.length}`,
        );
      // Adding to −0 changes nothing, not even a zero's sign.
      const sums = new Float64Array(entryCount).fill(-0);
      for (let k = 0; k < places.length; k++) {
        const value = values[k];
        if (typeof value !== 'number') throw invalidArgument(`values[${k}]`, value, 'a number');
        sums[places[k]] += value;
        if (mirrors[k] !== places[k]) sums[mirrors[k]] += value;
      }
      return sums;
    },
  };
}
