# Fault: the mean is subtracted in place, which changes the caller's values.
import torch


def layer_norm(values, weights, biases, epsilon):
    centred = values.contiguous()
    centred -= centred.mean(dim=1, keepdim=True)
    scale = torch.rsqrt((centred * centred).mean(dim=1, keepdim=True) + epsilon)
    return centred * scale * weights + biases
