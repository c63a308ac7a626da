"""Times a whole solve to a relative residual of 1e-8, from CSR arrays on the host to x on the host.

usage: whole-solve.py FILE ROWS ENTRIES SAMPLES ON_GPU
On the GPU it is CuPy's f64 cg with Jacobi. Otherwise it is PyAMG's smoothed aggregation within cg, on one thread.
FILE holds the values as f64, the row offsets and the columns. b is all ones. Writes x to FILE.x, and prints one JSON object.
"""

import json
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy

path = sys.argv[1]
rows, entries, samples, on_gpu = map(int, sys.argv[2:])
values = numpy.fromfile(path, numpy.float64, entries)
offsets, columns = numpy.split(numpy.fromfile(path, numpy.int32, offset=8 * entries), [rows + 1])
b = numpy.ones(rows)


def by_cupy():
    import cupy
    from cupyx.scipy.sparse import csr_matrix
    from cupyx.scipy.sparse.linalg import LinearOperator, cg

    matrix = csr_matrix(tuple(map(cupy.asarray, (values, columns, offsets))), shape=(rows, rows))
    inverse = 1 / matrix.diagonal()
    jacobi = LinearOperator(matrix.shape, lambda vector: inverse * vector, dtype=numpy.float64)
    return cg(matrix, cupy.asarray(b), rtol=1e-8, M=jacobi)[0].get()


def by_pyamg():
    from pyamg import smoothed_aggregation_solver
    from scipy.sparse import csr_matrix

    matrix = csr_matrix((values, columns, offsets), shape=(rows, rows))
    return smoothed_aggregation_solver(matrix).solve(b, tol=1e-8, accel="cg")


times = []
for _ in range(samples + 1):
    start = time.perf_counter()
    x = by_cupy() if on_gpu else by_pyamg()
    times.append(1000 * (time.perf_counter() - start))
x.tofile(f"{path}.x")
# The first sample is a warm-up.
print(json.dumps({"wallMs": times[1:]}))
