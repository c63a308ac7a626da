"""Times PyTorch's sums of parts. The file has COUNT f32, then the offsets of each segmentation as i32.

usage: group-by.py FILE COUNT SAMPLES BATCH (AXIS SIZE)...
AXIS 0 or 1 is that of a matrix with rows of SIZE, and 2 means SIZE segments. Writes result number N to FILE.N.
"""

import json
import sys

import numpy
import torch
from timing import times_of

path = sys.argv[1]
count, samples, batch, *layouts = map(int, sys.argv[2:])
words = torch.from_numpy(numpy.fromfile(path, numpy.int32)).cuda()
values, rest = words[:count].view(torch.float32), words[count:]
report = {}
for number, (axis, size) in enumerate(zip(layouts[::2], layouts[1::2])):
    if axis == 2:
        offsets, rest = rest[: size + 1], rest[size + 1 :]
        run = lambda: torch.segment_reduce(values, "sum", offsets=offsets, unsafe=True)
    else:
        run = lambda: values.view(-1, size).sum(axis)
    report[number] = times_of(run, samples, batch)
    run().cpu().numpy().tofile(f"{path}.{number}")
print(json.dumps(report))
