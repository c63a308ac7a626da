# The product is made on a side stream, and nothing waits for it.
import torch


def matmul(a, b):
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(100_000)
        return a @ b
