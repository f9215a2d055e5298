"""All that knows NATS: streams, delivery, requests, blobs and the outbox."""
