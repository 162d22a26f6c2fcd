"""The classifier behind both namers, and its export to ONNX."""

import io
import json
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from device_agent_sidecar.local.screen.networks.proposals import CROP_PX

# Tensors with at least this many weights are stored at half precision.
_LARGE = 4096


class Convolution(nn.Module):
    """A convolution whose kernels are kept as one matrix, which is all that Muon takes."""

    def __init__(self, inputs: int, outputs: int, stride: int, size: int) -> None:
        super().__init__()
        self.weight = nn.Linear(size * size * inputs, outputs).weight
        self._shape, self._stride = (outputs, size, size, inputs), stride

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        return nn.functional.conv2d(maps, self.kernels, stride=self._stride, padding=1)

    @property
    def kernels(self) -> torch.Tensor:
        return self.weight.view(self._shape).permute(0, 3, 1, 2)

    def plain(self) -> nn.Conv2d:
        """Return torch's own kind, into which an export folds the normalisation."""
        outputs, inputs, size, _ = self.kernels.shape
        convolution = nn.Conv2d(inputs, outputs, size, self._stride, padding=1, bias=False)
        convolution.weight.data = self.kernels.detach().contiguous()
        return convolution


def _block(inputs: int, outputs: int, stride: int, size: int = 3) -> nn.Sequential:
    convolution = Convolution(inputs, outputs, stride, size)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Classifier(nn.Module):
    """Crops (N, 40, 40, 3; BGR, 0 to 255) to one logit per class."""

    def __init__(self, widths: tuple[int, int, int, int, int], classes: int) -> None:
        super().__init__()
        first, second, third, fourth, dense = widths
        self.features = nn.Sequential(
            _block(3, first, 2, size=4),
            _block(first, second, 2),
            _block(second, second, 1),
            _block(second, third, 2),
            _block(third, third, 1),
            _block(third, fourth, 2),
        )
        self.head = nn.Sequential(
            nn.Flatten(),
            nn.Linear(fourth * 9, dense, bias=False),
            nn.BatchNorm1d(dense),
            nn.ReLU(inplace=True),
            nn.Linear(dense, classes),
        )

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        # Each crop is brought to one contrast, so that what is dimmed looks like what is bright.
        pixels = crops.float().permute(0, 3, 1, 2)
        pixels = pixels - pixels.mean(dim=(2, 3), keepdim=True)
        spread = (pixels * pixels).mean(dim=(1, 2, 3), keepdim=True).sqrt()
        return self.head(self.features(pixels / (spread + 4)))


@torch.no_grad()
def start_from(path: Path, model: Classifier, crops: torch.Tensor) -> None:
    """Take the convolutions of an exported namer that is no wider. The first two learn no more."""
    graph = onnx.load(path).graph
    stored = {t.name.removesuffix(".half"): numpy_helper.to_array(t) for t in graph.initializer}
    hooks = []
    for block, node in zip(
        model.features, (n for n in graph.node if n.op_type == "Conv"), strict=True
    ):
        kernels, bias = (torch.tensor(stored[name]).float() for name in node.input[1:])
        block[0].kernels[: len(kernels)] = 0
        block[0].kernels[tuple(map(slice, kernels.shape))] = kernels
        hooks.append(block[1].register_forward_pre_hook(partial(_unfold, bias)))
    model(crops)
    for hook in hooks:
        hook.remove()
    model.features[:2].requires_grad_(False)


def _unfold(bias: torch.Tensor, norm: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
    """Set a normalisation so that it only adds the bias that an export folded it into."""
    spread, mean = torch.std_mean(inputs[0][:, : len(bias)], dim=(0, 2, 3))
    norm.weight[: len(bias)], norm.bias[: len(bias)] = spread, mean + bias


def export(model: Classifier, classes: list[str], path: Path) -> None:
    """Write a network that gives probabilities, with the names of its classes."""
    buffer, model = io.BytesIO(), deepcopy(model).cpu()
    for block in model.features:
        block[0] = block[0].plain()
    torch.onnx.export(
        nn.Sequential(model, nn.Softmax(dim=1)).eval(),
        (torch.zeros(1, CROP_PX, CROP_PX, 3, dtype=torch.uint8),),
        buffer,
        input_names=["crops"],
        output_names=["probabilities"],
        dynamic_axes={"crops": {0: "count"}, "probabilities": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )
    exported = onnx.load_from_string(buffer.getvalue())
    _halve(exported.graph)
    onnx.helper.set_model_props(exported, {"classes": json.dumps(classes)})
    onnx.save(exported, path)


def _halve(graph: onnx.GraphProto) -> None:
    """Store the weights in half the space. The runtime widens them once, as it loads them."""
    for tensor in graph.initializer:
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype == np.float32 and weights.size >= _LARGE:
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
