"""Pretrained PyTorch models from Hugging Face, exported by torch-mlir and to ONNX."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch_mlir import fx


class _Output(torch.nn.Module):
    """One result of a model, on arguments given by position."""

    def __init__(self, model: Any, result: str, *names: str) -> None:
        super().__init__()
        self.model, self.result, self.names = model, result, names

    def forward(self, *inputs: Any) -> Any:
        return self.model(**dict(zip(self.names, inputs)))[self.result]


def resnet() -> tuple[Any, tuple]:
    model = transformers.AutoModelForImageClassification.from_pretrained("microsoft/resnet-50")
    return _Output(model, "logits", "pixel_values"), (torch.randn(1, 3, 224, 224),)


def reranker() -> tuple[Any, tuple]:
    """Scores of four passages of different lengths."""
    model = transformers.AutoModelForSequenceClassification.from_pretrained("cross-encoder/ms-marco-MiniLM-L6-v2")
    mask = torch.arange(48) < torch.tensor([[48], [40], [31], [22]])
    return _Output(model, "logits", "input_ids", "attention_mask"), (torch.randint(1000, 9000, (4, 48)), mask.long())


def image_features() -> tuple[Any, tuple]:
    model = transformers.AutoModel.from_pretrained("facebook/dinov2-small")
    return _Output(model, "pooler_output", "pixel_values"), (torch.randn(1, 3, 224, 224),)


def text_encoder() -> tuple[Any, tuple]:
    model = transformers.T5EncoderModel.from_pretrained("google-t5/t5-small")
    return _Output(model, "last_hidden_state", "input_ids"), (torch.randint(100, 9000, (1, 96)),)


def export(function: str, inputs: Path, onnx: Path) -> str:
    """Writes the inputs and the ONNX model, and returns the StableHLO text."""
    torch.manual_seed(0)
    model, arguments = globals()[function]()
    # torch-mlir imports only persistent buffers.
    for part in model.eval().requires_grad_(False).modules():
        for name, buffer in list(part.named_buffers(recurse=False)):
            part.register_buffer(name, buffer, persistent=True)
    text = str(fx.export_and_import(model, *arguments, output_type="stablehlo"))
    np.savez(inputs, *[argument.numpy() for argument in arguments])
    torch.onnx.export(model, arguments, onnx, external_data=False, verbose=False)
    return text
