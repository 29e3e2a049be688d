"""Reviews as plain lists, to compare with what a test expects."""

import io
import zipfile

import numpy as np

from absa_tui.reviews import ReadOptions, read_reviews


def read(*paths, **options):
    return read_reviews(paths, ReadOptions(**options))


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def texts(reviews):
    return reviews.texts(np.arange(len(reviews)))


def values(column):
    return [column.labels[code] if code >= 0 else None for code in column.codes]


def stars(reviews):
    return [None if np.isnan(value) else round(value, 2) for value in reviews.stars.tolist()]


def dates(reviews):
    return [day and day.isoformat() for day in reviews.dates.tolist()]


def skipped(reviews):
    return {path.name: reason for path, reason in reviews.summary.skipped_files}
