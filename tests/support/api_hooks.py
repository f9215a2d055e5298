"""Loaded by Schemathesis. Most requests get real ids, so that they go further than a 404."""

import json
import os
import random

import schemathesis

REAL = json.loads(os.environ["REAL_IDS"])
KEPT_WHOLE = {"DELETE /api/space", "DELETE /api/documents/{document_id}"}
chance = random.Random(0)


@schemathesis.hook
def before_call(_context, case, _kwargs):
    spared = case.operation.label in KEPT_WHOLE
    for fields in (case.path_parameters, case.query, case.body):
        if isinstance(fields, dict):
            for name in REAL.keys() & fields.keys():
                if chance.random() < 0.8:
                    fields[name] = chance.choice(REAL[name])
    if isinstance(case.query, dict | None):
        case.query = (case.query or {}) | {"space": os.environ["SPACE"] + "-spare" * spared}
