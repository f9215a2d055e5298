# One image for all eight services: `buddy serve NAME`. It holds the embedding model.
FROM node:22.20.0-bookworm-slim AS web
WORKDIR /source
COPY web web
RUN cd web && npm ci --ignore-scripts --no-audit --no-fund && npm run build

FROM python:3.11.13-slim-bookworm AS build
WORKDIR /source
COPY deploy/requirements.lock deploy/
RUN python3 -m venv --without-pip /opt/buddy \
    && python3 -m pip --python /opt/buddy/bin/python install --no-cache-dir --no-deps -r deploy/requirements.lock
COPY pyproject.toml README.md LICENSE .gitignore ./
COPY scripts/hatch_build.py scripts/
COPY cli cli
COPY services services
COPY shared shared
COPY --from=web /source/services/gateway/buddy_gateway/web services/gateway/buddy_gateway/web
RUN python3 -m pip --python /opt/buddy/bin/python install --no-cache-dir --no-deps .
COPY deploy/fetch_model.py deploy/
RUN BUDDY_CACHE=/opt/cache /opt/buddy/bin/python deploy/fetch_model.py

FROM python:3.11.13-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*
# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home buddy && install -d -m 700 -o buddy /data
COPY --from=build /opt/buddy /opt/buddy
COPY --from=build --chown=buddy /opt/cache /opt/cache
ENV PATH=/opt/buddy/bin:$PATH BUDDY_DATA=/data BUDDY_CACHE=/opt/cache PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
ENTRYPOINT ["buddy"]
