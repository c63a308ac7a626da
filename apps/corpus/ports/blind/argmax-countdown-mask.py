# Marks every maximum with a countdown from the row's length, and takes the largest mark.
import torch


def argmax(values):
    columns = values.shape[1]
    countdown = torch.arange(columns, 0, -1, device=values.device)
    marks = (values == values.amax(dim=1, keepdim=True)).to(torch.int64) * countdown
    return columns - marks.amax(dim=1)
