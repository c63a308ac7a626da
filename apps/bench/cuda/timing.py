"""How the PyTorch peers are timed: in milliseconds for one run, by device events."""

import torch


def times_of(run, samples, batch):
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)

    def sample(runs):
        start.record()
        for _ in range(runs):
            run()
        stop.record()
        stop.synchronize()
        return start.elapsed_time(stop) / runs

    sample(1)
    # A slow job needs no batch to hide the timer.
    runs = max(1, min(batch, round(10 / sample(1))))
    return [sample(runs) for _ in range(samples)]
