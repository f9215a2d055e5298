"""What every peer's script starts with."""

import json
import sys

from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType

DIMENSIONS = 384


def read_job():
    """Take the job from standard input, and tell fastembed of the model that Buddy uses."""
    job = json.load(sys.stdin)
    source = ModelSource(hf=job["model"])
    TextEmbedding.add_custom_model(
        job["model"], PoolingType.MEAN, True, source, DIMENSIONS, job["file"]
    )
    return job
