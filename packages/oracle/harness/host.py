"""Holds a Python port for `trefoil check`. Requests and answers go by descriptor 3, as src/node/frames.ts describes."""

import importlib.util
import inspect
import json
import os
import struct
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path


class Refusal(Exception):
    """The port cannot be judged. Its arguments are a TrefoilError's code and message."""


class NumPyArrays:
    name = "NumPy"

    def give(self, array, type):
        # NumPy has no bf16.
        return array.astype(np.float16) if type == "f16" else array

    def wait(self):
        pass

    def take(self, array):
        return np.asarray(array)


class TorchArrays(NumPyArrays):
    def __init__(self, wants_gpu, needs_gpu):
        import torch

        self.torch = torch
        self.device = "cuda" if wants_gpu and torch.cuda.is_available() else "cpu"
        if needs_gpu and self.device == "cpu":
            raise Refusal("backend-unavailable", "the port needs a CUDA driver and device for Triton, and PyTorch finds none")
        self.name = f"PyTorch on {torch.cuda.get_device_name() if self.device == 'cuda' else 'the CPU'}"

    def give(self, array, type):
        # PyTorch can do almost nothing with unsigned words.
        wider = {"u32": np.int64, "u16": np.int32}.get(type, array.dtype)
        narrower = {"f16": self.torch.float16, "bf16": self.torch.bfloat16}.get(type)
        return self.torch.from_numpy(array.astype(wider)).to(self.device, narrower)

    def wait(self):
        if self.torch.cuda.is_initialized():
            self.torch.cuda.synchronize()

    def take(self, array):
        if not self.torch.is_tensor(array):
            return np.asarray(array)
        array = array.detach()
        return (array.float() if array.dtype == self.torch.bfloat16 else array).cpu().numpy()


class CuPyArrays(NumPyArrays):
    def __init__(self):
        import cupy

        self.cupy = cupy
        self.name = f"CuPy on {cupy.cuda.runtime.getDeviceProperties(0)['name'].decode()}"

    def give(self, array, type):
        return self.cupy.asarray(super().give(array, type))

    def wait(self):
        self.cupy.cuda.Device().synchronize()

    def take(self, array):
        return self.cupy.asnumpy(array)


class JaxArrays(NumPyArrays):
    def __init__(self):
        import jax

        self.jax = jax
        self.name = f"JAX on {jax.devices()[0].device_kind}"

    def give(self, array, type):
        if array.dtype == np.float64:
            self.jax.config.update("jax_enable_x64", True)
        return self.jax.numpy.array(array, {"f16": "float16", "bf16": "bfloat16"}.get(type))

    def take(self, array):
        return np.asarray(array, np.float32 if str(getattr(array, "dtype", "")) == "bfloat16" else None)


def choose_function(module, wanted, job):
    if wanted:
        if not callable(getattr(module, wanted, None)):
            raise Refusal("invalid-file", f"it has no function {wanted}")
        return getattr(module, wanted)
    own = {
        name: value
        for name, value in vars(module).items()
        if inspect.isfunction(inspect.unwrap(value) if callable(value) else value)
        and getattr(value, "__module__", None) == module.__name__
        and not type(value).__module__.startswith("triton")
        and not name.startswith("_")
        and name not in ("main", "run_cases")
    }
    name = job if job in own else next(iter(own)) if len(own) == 1 else None
    if name is None:
        raise Refusal("invalid-file", f"name its function, as FILE:FUNCTION; it has {', '.join(own) or 'none'}")
    return own[name]


class Port:
    def __init__(self, path, function, job, arrays):
        global np
        import numpy as np

        sys.argv, sys.path[0], sys.dont_write_bytecode = [path], str(Path(path).resolve().parent), True
        spec = importlib.util.spec_from_file_location("trefoil_port", path, loader=SourceFileLoader("trefoil_port", path))
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.function = choose_function(module, function, job)
        self.supports = getattr(module, "supports", None)
        origins = (value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "") for value in vars(module).values())
        imported = {str(origin).split(".")[0] for origin in origins}
        self.has_triton = "triton" in imported
        arrays = arrays or next((name for name in ("triton", "torch", "cupy", "jax") if name in imported or name in sys.modules), "numpy")
        if arrays in ("triton", "torch", "torch-cpu"):
            self.arrays = TorchArrays(arrays != "torch-cpu", self.has_triton and not os.environ.get("TRITON_INTERPRET"))
        else:
            self.arrays = {"cupy": CuPyArrays, "jax": JaxArrays, "numpy": NumPyArrays}[arrays]()

    def bind(self, inputs, numbers, make_output, output_names):
        """By name where the names are the job's. Other required parameters take the inputs that are left, in order."""
        parameters = inspect.signature(self.function).parameters.values()
        named = {parameter.name for parameter in parameters}
        left = [name for name in inputs if name not in named]
        positional, keywords = [], {}
        for parameter in parameters:
            name = parameter.name
            if parameter.kind == parameter.VAR_POSITIONAL:
                positional += [inputs[own] for own in left]
                left = []
            elif parameter.kind == parameter.VAR_KEYWORD:
                keywords.update({own: value for own, value in {**inputs, **numbers}.items() if own in left or own in numbers and own not in named})
                left = []
            else:
                if name in inputs or name in numbers:
                    value = {**inputs, **numbers}[name]
                elif name in output_names:
                    value = make_output(name)
                elif name == "eps" and "epsilon" in numbers:
                    value = numbers["epsilon"]
                elif parameter.default is not parameter.empty:
                    value = parameter.default
                elif left:
                    value = inputs[left.pop(0)]
                else:
                    has = ", ".join([*inputs, *numbers, *output_names])
                    raise Refusal("invalid-file", f"its function takes {name}, but the job has {has}; wrap it in one that takes those")
                if parameter.kind == parameter.KEYWORD_ONLY:
                    keywords[name] = value
                else:
                    positional.append(value)
        taken = named | set(keywords) | ({"epsilon"} if "eps" in named else set())
        return positional, keywords, [name for name in numbers if name not in taken]

    def call(self, request, frames):
        arrays, outputs, given = self.arrays, request["outputs"], {}
        before = {
            name: np.frombuffer(frame, own["dtype"]).reshape(own["shape"]) for (name, own), frame in zip(request["inputs"].items(), frames)
        }
        inputs = {name: arrays.give(array.copy(), request["inputs"][name]["type"]) for name, array in before.items()}

        def make_output(name):
            own = outputs[name]
            poison = np.nan if np.dtype(own["dtype"]).kind == "f" else np.iinfo(own["dtype"]).max - 33
            given[name] = arrays.give(np.full(own["shape"], poison, own["dtype"]), own["type"])
            return given[name]

        positional, keywords, untaken = self.bind(inputs, request["numbers"], make_output, outputs)
        # The port's own streams do not wait for the default one, nor it for them.
        arrays.wait()
        result = self.function(*positional, **keywords)
        arrays.wait()

        if result is None:
            result = given
        elif not isinstance(result, dict):
            result = dict(zip(outputs, result if isinstance(result, (tuple, list)) and len(outputs) > 1 else [result]))
        modified = {}
        for name, array in before.items():
            changed = np.flatnonzero((arrays.take(inputs[name]) != array) & (array == array))
            if len(changed) > 0:
                modified[name] = int(changed[0])
        answer, taken = {"modified": modified, "untaken": untaken, "dtypes": {}}, []
        for name, own in outputs.items():
            array = arrays.take(result[name]) if name in result else np.array(None)
            if array.dtype.kind not in "biuf":
                continue
            if array.dtype.kind == "f":
                # A reference's precision shows in its type, and floats for integers are the port's fault.
                keeps = own["dtype"] == "float64" or np.dtype(own["dtype"]).kind != "f"
                dtype = "float64" if keeps and array.dtype.itemsize >= 8 else "float32"
            else:
                dtype = own["dtype"]
            answer["dtypes"][name] = dtype
            taken.append(np.ascontiguousarray(array).astype(dtype).tobytes())
        return answer, taken


def answer_to(request, frames):
    global port
    try:
        if "load" not in request:
            return port.call(request, frames)
        port = Port(**request["load"])
        return {"runsOn": port.arrays.name, "isOnDevice": port.has_triton, "supports": port.supports}, []
    except Refusal as error:
        return {"refusal": error.args}, []
    except ModuleNotFoundError as error:
        message = f"the port needs the Python package {error.name}, which {sys.executable} lacks"
        return {"refusal": ["backend-unavailable", message]}, []
    except Exception as error:
        own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__ and not frame.filename.startswith("<")]
        where = f" (line {own[0].lineno} of {Path(own[0].filename).name})" if own else ""
        return {"threw": f"{type(error).__name__}: {error}{where}"}, []


def serve():
    reader, writer = open(3, "rb", closefd=False), open(3, "wb", closefd=False)
    while header := reader.read(8):
        (count,) = struct.unpack("<Q", header)
        request, *frames = [reader.read(length) for length in struct.unpack(f"<{count}Q", reader.read(8 * count))]
        answer, frames = answer_to(json.loads(request), frames)
        frames.insert(0, json.dumps(answer).encode())
        writer.write(struct.pack(f"<{len(frames) + 1}Q", len(frames), *map(len, frames)))
        writer.writelines(frames)
        writer.flush()


serve()
