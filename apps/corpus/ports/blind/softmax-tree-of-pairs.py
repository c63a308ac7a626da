# Merges (maximum, sum) pairs in a binary tree, rescaling both sides at every level.
import numpy as np


def softmax(logits):
    top, total = logits, np.ones_like(logits)
    with np.errstate(over="ignore", under="ignore"):
        while top.shape[1] > 1:
            half = top.shape[1] // 2
            low, high, rest = np.s_[:, :half], np.s_[:, half:2 * half], np.s_[:, 2 * half:]
            peak = np.maximum(top[low], top[high])
            merged = total[low] * np.exp(top[low] - peak) + total[high] * np.exp(top[high] - peak)
            top, total = np.hstack([peak, top[rest]]), np.hstack([merged, total[rest]])
        return np.exp(logits - top) * (np.float32(1) / total)
