# Centres twice, to remove the first mean's rounding error, and divides instead of using rsqrt.
import cupy as cp


def layer_norm(values, weights, biases, epsilon):
    centred = values - values.mean(axis=1, keepdims=True)
    centred = centred - centred.mean(axis=1, keepdims=True)
    deviation = cp.sqrt((centred * centred).mean(axis=1, keepdims=True) + cp.float32(epsilon))
    return biases + weights * (centred / deviation)
