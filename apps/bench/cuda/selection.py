"""Times PyTorch's topk and median on the f32 file that the benchmark wrote.

usage: selection.py FILE K SAMPLES BATCH
"""

import json
import sys

import numpy
import torch
from timing import times_of

k, samples, batch = map(int, sys.argv[2:])
values = torch.from_numpy(numpy.fromfile(sys.argv[1], numpy.float32)).cuda()
report = {
    "topMs": times_of(lambda: values.topk(k), samples, batch),
    "medianMs": times_of(values.median, samples, batch),
    "indices": values.topk(k).indices.tolist(),
    "median": values.median().item(),
}
print(json.dumps(report))
