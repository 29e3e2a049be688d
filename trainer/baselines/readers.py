"""The layers that turn the word vectors of a text into one vector."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

FEATURES = 120  # shared evenly by one to six filter widths
STATE = 64


class TextEncoder(nn.Module):
    """Takes word vectors and what else its batch holds; gives `size` numbers for each text."""

    size = STATE


class Phrases(nn.Module):
    """Filters of several widths with ReLU: a feature map as long as the text."""

    def __init__(self, inputs: int, widths: Sequence[int]) -> None:
        super().__init__()
        each = -(-FEATURES // len(widths))
        self.size = each * len(widths)
        self.filters = nn.ModuleList(nn.Conv1d(inputs, each, w, padding=w - 1) for w in widths)

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        columns = vectors.transpose(1, 2).contiguous()
        maps = [layer(columns)[..., : present.shape[1]] for layer in self.filters]
        return torch.cat(maps, 1).relu() * present[:, None]


class Cnn(TextEncoder):
    def __init__(self, inputs: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.phrases = Phrases(inputs, widths)
        self.size = self.phrases.size

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        maps: Tensor = self.phrases(vectors, present)
        return maps.amax(2)


class Lstm(TextEncoder):
    """The state after the last word."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, STATE, batch_first=True)
        nn.init.ones_(self.lstm.get_parameter("bias_hh_l0")[STATE : 2 * STATE])  # forget slowly

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        states: Tensor = self.lstm(vectors)[0]
        return states[:, -1]


class CnnLstm(TextEncoder):
    """Filters find phrases, pooling halves the map, and an LSTM reads it in order."""

    def __init__(self, inputs: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.phrases = Phrases(inputs, widths)
        self.sequence = Lstm(self.phrases.size)

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        pooled = nn.functional.max_pool1d(self.phrases(vectors, present), 2)
        state: Tensor = self.sequence(pooled.transpose(1, 2), present[:, 1::2])
        return state


class PooledLstm(Lstm):
    """The mean of the states after every word."""

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        states: Tensor = self.lstm(vectors)[0]
        return (states * present[..., None]).sum(1) / present.sum(1, keepdim=True)


class Recurrent(TextEncoder):
    """A plain recurrent layer's last state. The training loop clips its gradient at 5."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.recurrent = nn.RNN(inputs, STATE, batch_first=True)

    def forward(self, vectors: Tensor, present: Tensor) -> Tensor:
        states: Tensor = self.recurrent(vectors)[0]
        return states[:, -1]


class Recursive(TextEncoder):
    """One layer joins two children into their parent, up to the root. Reads a `Forest` batch."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.leaf = nn.Linear(inputs, STATE)
        self.join = nn.Linear(2 * STATE, STATE)
        with torch.no_grad():  # start near the children's sum, or deep words never reach the root
            self.join.weight.mul_(0.1).add_(torch.eye(STATE).repeat(1, 2) * 0.5**0.5)
            self.join.bias.zero_()
            self.leaf.bias.zero_()

    def forward(self, vectors: Tensor, roots: Tensor, *levels: Tensor) -> Tensor:
        nodes: Tensor = self.leaf(vectors)
        for children in levels:
            pairs = nodes.index_select(0, children.flatten()).view(len(children), -1)
            nodes = torch.cat([nodes, self.join(pairs).tanh()])
        return nodes[roots]
