"""The machinery under every route: queues, limits, errors and card downloads."""
