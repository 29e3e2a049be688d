"""Every method on the same training and test businesses."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from absa_tui.base.arrays import Indices
from absa_tui.pack import Pack
from absa_tui.scoring.scorer import Scorer
from trainer.baselines.bundled import choose_pack
from trainer.baselines.methods import ReviewMethod, UnavailableError, ready
from trainer.baselines.network import NetworkSettings
from trainer.baselines.parsing import Parse, load_parser
from trainer.baselines.readers import PooledLstm, Recurrent
from trainer.baselines.reviews.dataset import Review, Split, ratings_of
from trainer.baselines.reviews.measures import measure
from trainer.baselines.reviews.models import (
    ReviewModel,
    fit_commonest,
    fit_recursive,
    fit_sequential,
)
from trainer.baselines.trial import one_thread, run_trial

MULTITASK = (ReviewMethod.MULTITASK_LSTM, ReviewMethod.MULTITASK_RECURSIVE)
RECURSIVE = (ReviewMethod.RECURSIVE, ReviewMethod.MULTITASK_RECURSIVE)


def _pack_model(pack: Pack, split: Split) -> ReviewModel:
    """`predicted`, rounded. A review in another language gets the commonest ratings."""
    scorer, commonest = Scorer(pack), fit_commonest(split.train)
    columns = [pack.attributes.index(name) for name in split.categories]

    def rate(reviews: Sequence[Review]) -> Indices:
        scores = scorer.score_reviews([review.text for review in reviews])
        predicted = scores.reviews.predicted[:, columns]
        return np.where(np.isnan(predicted), commonest(reviews), predicted + 0.5).astype(np.int64)

    return rate


def compare_methods(
    chosen: Sequence[ReviewMethod],
    split: Split,
    settings: NetworkSettings,
    model: Path | None = None,
) -> Iterator[dict[str, Any]]:
    """A row for each method and each category that it rates. Parsing is not in the timings."""
    train, test = split.train, split.test
    parser = cache(partial(load_parser, trees=True))

    @cache
    def parses() -> dict[Review, Parse]:
        parse, reviews = parser(), [*train, *test]
        with one_thread():
            return dict(zip(reviews, parse([review.text for review in reviews]), strict=True))

    def prepare(method: ReviewMethod) -> Callable[[], ReviewModel]:
        tasks = len(split.categories) if method in MULTITASK else 1
        match method:
            case ReviewMethod.COMMONEST:
                return partial(fit_commonest, train)
            case ReviewMethod.BUNDLED:
                pack = choose_pack(model, split.categories, [review.text for review in test])
                return partial(_pack_model, pack, split)
            case ReviewMethod.RECURSIVE | ReviewMethod.MULTITASK_RECURSIVE:
                parser()
                return lambda: fit_recursive(parses(), train, tasks, settings)
            case ReviewMethod.TITLE_LSTM:
                if not all(any(review.title for review in part) for part in (train, test)):
                    raise UnavailableError("It needs reviews with a title column")
                return partial(fit_sequential, PooledLstm, attrgetter("title"), train, 1, settings)
        reader = Recurrent if method is ReviewMethod.RECURRENT else PooledLstm
        return partial(fit_sequential, reader, attrgetter("text"), train, tasks, settings)

    truth, businesses = ratings_of(test), np.array([review.business for review in test])
    for method, fit in ready(chosen, list(ReviewMethod), prepare):
        if method in RECURSIVE:
            parses()  # before the clock starts
        trial = run_trial(fit, test)
        trained = method is not ReviewMethod.BUNDLED
        for column, predicted in enumerate(trial.answers.T):
            yield {
                "method": method.value,
                "category": split.categories[column],
                **measure(truth[:, column], predicted, businesses),
                "test_reviews": len(test),
                "training_reviews": len(train) if trained else None,
                "training_seconds": trial.training_seconds if trained else None,
                "reviews_per_second": trial.per_second,
            }
