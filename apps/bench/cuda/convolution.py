"""Times CuPy's gaussian_filter and a device-to-device copy on the f32 image that the benchmark wrote.

usage: convolution.py FILE WIDTH HEIGHT SAMPLES BATCH RADIUS...
Writes each result to FILE.RADIUS, and prints one JSON object with times in milliseconds for one run.
"""

import json
import sys

import cupy
import numpy
from cupyx.scipy.ndimage import gaussian_filter

path = sys.argv[1]
width, height, samples, batch, *radii = map(int, sys.argv[2:])
image = cupy.asarray(numpy.fromfile(path, numpy.float32).reshape(height, width))
result = cupy.empty_like(image)


def times_of(run):
    start, stop = cupy.cuda.Event(), cupy.cuda.Event()
    times = []
    for _ in range(samples + 1):
        start.record()
        for _ in range(batch):
            run()
        stop.record()
        stop.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, stop) / batch)
    # The first sample is a warm-up.
    return times[1:]


report = {"copyMs": times_of(lambda: result.data.copy_from_device_async(image.data, image.nbytes)), "blurMs": {}}
for radius in radii:
    # CuPy, like Trefoil, cuts the kernel off at 4 sigma.
    report["blurMs"][radius] = times_of(lambda: gaussian_filter(image, radius / 4, output=result, mode="nearest"))
    result.get().tofile(f"{path}.{radius}")
print(json.dumps(report))
