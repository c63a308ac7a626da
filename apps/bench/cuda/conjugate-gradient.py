"""Times CuPy's f64 cg to a relative residual of 1e-8, with the matrix and b, all ones, already on the device.

usage: conjugate-gradient.py FILE ROWS ENTRIES SAMPLES
FILE holds the row offsets, the columns and the values as f32. Writes x to FILE.x, and prints one JSON object.
"""

import json
import sys
import time

import cupy
import numpy
from cupyx.scipy.sparse import csr_matrix
from cupyx.scipy.sparse.linalg import cg

path = sys.argv[1]
rows, entries, samples = map(int, sys.argv[2:])
offsets, columns, values = numpy.split(numpy.fromfile(path, numpy.int32), [rows + 1, rows + 1 + entries])
arrays = values.view(numpy.float32).astype(numpy.float64), columns, offsets
matrix = csr_matrix(tuple(map(cupy.asarray, arrays)), shape=(rows, rows))
b = cupy.ones(rows)

times = []
for _ in range(samples + 1):
    start = time.perf_counter()
    x, _ = cg(matrix, b, rtol=1e-8)
    cupy.cuda.Device().synchronize()
    times.append(1000 * (time.perf_counter() - start))
x.get().tofile(f"{path}.x")
# The first sample is a warm-up.
print(json.dumps({"wallMs": times[1:]}))
