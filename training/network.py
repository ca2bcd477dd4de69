"""The embedded tagger and parser as PyTorch modules, and their export to ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, leaky_relu
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from woe.syntax.embedded.features import FEATURES_PER_WORD

EMBEDDING, HIDDEN, LAYERS, ARC, LABEL = 96, 128, 2, 96, 96
DROPOUT = 0.25
MAX_DISTANCE = 20


def drop(values: Tensor, word_axis: int, rate: float) -> Tensor:
    """Drop the same units for every word of a sentence."""
    if not rate:
        return values
    return values * dropout(torch.ones_like(values.narrow(word_axis, 0, 1)), rate)


class ArcScorer(nn.Module):
    """Word states in; arc scores and the labeller's two inputs out.

    `arcs[s, d, h]` scores word `h` as the head of word `d`. A word that heads itself is the root.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 2 * ARC + 2 * LABEL)
        self.biaffine = nn.Linear(ARC, ARC)
        nn.init.zeros_(self.biaffine.weight)
        self.root = nn.Linear(ARC, 1)
        self.distance = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1))

    def forward(self, state: Tensor, rate: float) -> tuple[Tensor, ...]:
        projected = drop(leaky_relu(self.project(state), 0.1), 1, rate)
        dependent, head, as_dependent, as_head = projected.split([ARC, ARC, LABEL, LABEL], 2)
        positions = torch.arange(state.shape[1])
        offsets = positions[None, :] - positions[:, None]
        arcs = self.biaffine(dependent) @ head.transpose(1, 2)
        arcs = torch.where(offsets == 0, self.root(dependent), arcs)
        arcs = arcs + self.distance[offsets.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE]
        return arcs, as_dependent, as_head


class Encoder(nn.Module):
    """Feature ids in; tag scores and the arc scorer's outputs out."""

    def __init__(self, features: int, tags: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(features, EMBEDDING)
        nn.init.normal_(self.embed.weight, std=0.1)
        self.lstms = nn.ModuleList(
            nn.LSTM(2 * HIDDEN if layer else EMBEDDING, HIDDEN, bidirectional=True)
            for layer in range(LAYERS)
        )
        self.tag = nn.Linear(2 * HIDDEN + EMBEDDING, tags)
        self.arcs = ArcScorer(2 * HIDDEN)

    def forward(self, ids: Tensor, lengths: Tensor | None = None) -> tuple[Tensor, ...]:
        """Read `ids[sentence, word, feature]`. Without `lengths`, no sentence is padded."""
        rate = DROPOUT * self.training
        words = self.embed(ids).float().sum(2)
        state = drop(words.transpose(0, 1), 0, rate)
        for lstm in self.lstms:
            if lengths is None:
                state = lstm(state)[0]
            else:
                state = pad_packed_sequence(lstm(pack_padded_sequence(state, lengths))[0])[0]
            state = drop(state, 0, rate)
        state = state.transpose(0, 1)
        return self.tag(torch.cat([state, words.to(state.dtype)], 2)), *self.arcs(state, rate)


class Labeller(nn.Module):
    """Scores the labels of arcs once their heads are chosen."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(3 * LABEL, LABEL)
        self.out = nn.Linear(LABEL, labels)

    def forward(self, dependent: Tensor, head: Tensor) -> Tensor:
        joined = torch.cat([dependent, head, dependent * head], -1)
        scores: Tensor = self.out(leaky_relu(self.hidden(joined), 0.1))
        return scores


def export(encoder: Encoder, labeller: Labeller, folder: Path) -> None:
    """Write both graphs. Embeddings are stored at half precision, which halves the file."""
    encoder.eval().embed.half()
    outputs = ["tags", "arcs", "dependent", "head"]
    axes = {name: {0: "sentence", 1: "word"} for name in ["ids", *outputs]}
    torch.onnx.export(
        encoder,
        (torch.zeros(2, 5, FEATURES_PER_WORD, dtype=torch.long), torch.tensor([5, 3])),
        folder / "encoder.onnx",
        input_names=["ids", "lengths"],
        output_names=outputs,
        dynamic_axes={**axes, "lengths": {0: "sentence"}, "arcs": {**axes["arcs"], 2: "word"}},
        dynamo=False,
        opset_version=17,
    )
    torch.onnx.export(
        labeller.eval(),
        (torch.zeros(3, LABEL), torch.zeros(3, LABEL)),
        folder / "labeller.onnx",
        input_names=["dependent", "head"],
        output_names=["labels"],
        dynamic_axes={name: {0: "word"} for name in ["dependent", "head", "labels"]},
        dynamo=False,
        opset_version=17,
    )
