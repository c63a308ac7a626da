# Fault: the flat index is divided by multiplying with an f32 reciprocal, which falls short for some heights.
import numpy as np


def transpose(values):
    rows, columns = values.shape
    out = np.arange(rows * columns)
    column = (out.astype(np.float32) * (np.float32(1) / np.float32(rows))).astype(np.int64)
    row = out - column * rows
    return values.ravel().take(row * columns + column, mode="clip").reshape(columns, rows)
