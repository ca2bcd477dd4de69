"""The embedded tagger and parser as PyTorch modules, and their export to ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, leaky_relu
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from woe.syntax.embedded.features import FEATURES_PER_WORD

EMBEDDING, HIDDEN, ARC, LABEL = 96, 128, 96, 96
DROPOUT = 0.08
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


def run_lstm(lstm: nn.LSTM, state: Tensor, lengths: Tensor | None) -> Tensor:
    """Read `state[word, sentence, unit]`. Without `lengths`, no sentence is padded."""
    if lengths is None:
        return lstm(state)[0]
    return pad_packed_sequence(lstm(pack_padded_sequence(state, lengths))[0])[0]


class Encoder(nn.Module):
    """Embeds `ids[sentence, word, feature]` and runs the first layer, which both modes share."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(features, EMBEDDING)
        nn.init.normal_(self.embed.weight, std=0.1)
        self.lstm = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True)

    def forward(self, ids: Tensor, lengths: Tensor | None = None) -> Tensor:
        rate = DROPOUT * self.training
        words = drop(self.embed(ids).float().sum(2).transpose(0, 1), 0, rate)
        return drop(run_lstm(self.lstm, words, lengths), 0, rate)


class Tagger(nn.Module):
    """The cheap mode: scores tags, and B, I and O for chunks, from the first layer alone."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.out = nn.Linear(2 * HIDDEN, tags + 3)

    def forward(self, state: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.out(state).transpose(0, 1)
        return scores[..., :-3], scores[..., -3:]


class Parser(nn.Module):
    """The full mode: a second layer, then tag scores and the arc scorer's outputs."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True)
        self.tag = nn.Linear(2 * HIDDEN, tags)
        self.arcs = ArcScorer(2 * HIDDEN)

    def forward(self, state: Tensor, lengths: Tensor | None = None) -> tuple[Tensor, ...]:
        rate = DROPOUT * self.training
        state = (state + drop(run_lstm(self.lstm, state, lengths), 0, rate)).transpose(0, 1)
        return self.tag(state), *self.arcs(state, rate)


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


class Student(nn.Module):
    """The four graphs that ship in the wheel."""

    def __init__(self, features: int, tags: int, labels: int) -> None:
        super().__init__()
        self.encoder, self.tagger = Encoder(features), Tagger(tags)
        self.parser, self.labeller = Parser(tags), Labeller(labels)

    def forward(self, ids: Tensor, heads: Tensor | None = None) -> list[Tensor]:
        """Score tags, arcs, labels (of these heads, or else the best), cheap tags and chunks."""
        state = self.encoder(ids)
        tags, arcs, dependent, head = self.parser(state)
        chosen = arcs.argmax(2) if heads is None else heads
        labels = self.labeller(dependent, head.take_along_dim(chosen[..., None], 1))
        return [tags, arcs, labels, *self.tagger(state)]

    def export(self, folder: Path) -> None:
        """Write the graphs. Embeddings are stored at half precision, which halves the file."""
        self.eval().encoder.embed.half()
        examples = {
            "ids": torch.zeros(2, 5, FEATURES_PER_WORD, dtype=torch.long),
            "lengths": torch.tensor([5, 3]),
            "state": torch.zeros(5, 2, 2 * HIDDEN),
            "dependent": torch.zeros(3, LABEL),
            "head": torch.zeros(3, LABEL),
        }
        graphs = {
            "encoder": (["ids", "lengths"], ["state"]),
            "tagger": (["state"], ["tags", "chunks"]),
            "parser": (["state", "lengths"], ["tags", "arcs", "as_dependent", "as_head"]),
            "labeller": (["dependent", "head"], ["labels"]),
        }
        ranks = {"lengths": 1, "dependent": 1, "head": 1, "labels": 1, "arcs": 3}
        for name, (inputs, outputs) in graphs.items():
            torch.onnx.export(
                getattr(self, name),
                tuple(examples[key] for key in inputs),
                folder / f"{name}.onnx",
                input_names=inputs,
                output_names=outputs,
                dynamic_axes={key: list(range(ranks.get(key, 2))) for key in inputs + outputs},
                dynamo=False,
                opset_version=17,
            )
