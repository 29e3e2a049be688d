"""Binary trees from dependency parses, and batches of them that are computed level by level."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from absa_tui.base.arrays import Indices
from trainer.baselines.parsing import Parse
from trainer.baselines.tokens import WordIndex


def binarise(heads: Sequence[int]) -> list[tuple[int, int]]:
    """The children of each inner node, the root last. Inner nodes are numbered after the words.

    A word takes its dependents one at a time, nearest first and the right side before the left,
    so a verb meets its object before its subject. Sentences are then joined in pairs.
    """
    dependents: list[list[int]] = [[] for _ in heads]
    roots: list[int] = []
    for word, head in enumerate(heads):
        (roots if head == word else dependents[head]).append(word)
    top_down = list(roots)
    for word in top_down:
        top_down.extend(dependents[word])

    joins: list[tuple[int, int]] = []

    def join(left: int, right: int) -> int:
        joins.append((left, right))
        return len(heads) + len(joins) - 1

    phrase = list(range(len(heads)))  # the node that covers a word and all that depends on it
    for word in reversed(top_down):
        for other in sorted(dependents[word], key=lambda d: (d < word, abs(d - word))):
            pair = phrase[min(word, other)], phrase[max(word, other)]
            phrase[word] = join(*pair)
    parts = [phrase[root] for root in roots]
    while len(parts) > 1:
        odd = parts[-1:] if len(parts) % 2 else []
        parts = [join(*pair) for pair in zip(parts[::2], parts[1::2], strict=False)] + odd
    return joins


class Forest:
    """The trees of many texts, as `Recursive` reads them."""

    def __init__(self, parses: Sequence[Parse], vocabulary: WordIndex) -> None:
        self._words = [vocabulary.encode(parse.words) for parse in parses]
        self._nodes = [_nodes(parse.heads or [0]) for parse in parses]
        self.lengths: Indices = np.ones(len(parses), np.int64)  # any trees can share a batch

    def batch(self, rows: Indices) -> tuple[Tensor, ...]:
        """The words, the roots, and each level's children. Nodes are numbered from the bottom."""
        sizes = np.array([len(self._nodes[row]) for row in rows])
        nodes = np.concatenate([self._nodes[row] for row in rows])
        ends, heights = np.cumsum(sizes), nodes[:, 2]
        order = np.argsort(heights, kind="stable")
        numbers = np.argsort(order)
        children = numbers[nodes[:, :2] + np.repeat(ends - sizes, sizes)[:, None]][order]
        _, *levels = np.split(children, np.cumsum(np.bincount(heights))[:-1])
        words = np.concatenate([self._words[row] for row in rows])
        return tuple(map(torch.from_numpy, (words, numbers[ends - 1], *levels)))


def _nodes(heads: Sequence[int]) -> Indices:
    """The left child, right child and height of every node. Words have height 0."""
    nodes = [(0, 0, 0)] * len(heads)
    for left, right in binarise(heads):
        nodes.append((left, right, 1 + max(nodes[left][2], nodes[right][2])))
    return np.array(nodes, np.int64)
