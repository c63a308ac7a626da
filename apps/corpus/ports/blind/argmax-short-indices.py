# Fault: the winning columns of tiles are kept in 16 bits, which wrap past column 65,535.
import cupy as cp


def argmax(values):
    rows, columns = values.shape
    tiles = (columns + 15) // 16
    padded = cp.full((rows, tiles * 16), -cp.inf, dtype=cp.float32)
    padded[:, :columns] = values
    padded = padded.reshape(rows, tiles, 16)
    winners = (padded.argmax(axis=2) + cp.arange(tiles) * 16).astype(cp.uint16)
    best = padded.max(axis=2).argmax(axis=1)
    return winners[cp.arange(rows), best].astype(cp.uint32)
