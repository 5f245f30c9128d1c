"""Write classifier.mlir: a PyTorch model with its weights, for a batch of any size."""

from pathlib import Path

import torch
from torch import nn
from torch_mlir import fx

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(8, 16), nn.LayerNorm(16), nn.GELU("tanh"), nn.Linear(16, 4), nn.Softmax(-1)).eval()
batch = {0: torch.export.Dim("batch")}
module = fx.export_and_import(model, torch.randn(2, 8), dynamic_shapes=(batch,), output_type="stablehlo")
Path(__file__).with_name("classifier.mlir").write_text(str(module))
