# Fault: the block is capped at 8,192 columns and the kernel has no loop, so the rest of a row is ignored.
import torch
import triton
import triton.language as tl


@triton.jit
def _kernel(source, target, columns, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    offsets = tl.arange(0, BLOCK)
    tile = tl.load(source + row * columns + offsets, mask=offsets < columns, other=0.0)
    tl.store(target + row, tl.sum(tile, axis=0))


def row_sum(values):
    rows, columns = values.shape
    sums = torch.empty(rows, dtype=torch.float32, device=values.device)
    block = max(128, min(triton.next_power_of_2(columns), 8192))
    _kernel[(rows,)](values.contiguous(), sums, columns, BLOCK=block)
    return sums
