# A program takes a row, in blocks, and rescales its sum as the maximum rises.
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(source, target, columns, BLOCK: tl.constexpr):
    start = tl.program_id(0).to(tl.int64) * columns
    most, total = -float("inf"), 0.0
    for first in range(0, columns, BLOCK):
        places = first + tl.arange(0, BLOCK)
        x = tl.load(source + start + places, mask=places < columns, other=-float("inf")).to(tl.float32)
        higher = tl.maximum(most, tl.max(x))
        total = total * tl.exp(most - higher) + tl.sum(tl.exp(x - higher))
        most = higher
    for first in range(0, columns, BLOCK):
        places = first + tl.arange(0, BLOCK)
        x = tl.load(source + start + places, mask=places < columns).to(tl.float32)
        tl.store(target + start + places, tl.exp(x - most) / total, mask=places < columns)


def softmax(x):
    y = torch.empty_like(x)
    kernel[(x.shape[0],)](x, y, x.shape[1], BLOCK=1024)
    return y
