# Fault: the maximum of the whole matrix is subtracted, so a row far below it underflows to 0 / 0.
import numpy as np


def softmax(logits):
    weights = np.exp(logits - logits.max())
    return weights / weights.sum(axis=1, keepdims=True)
