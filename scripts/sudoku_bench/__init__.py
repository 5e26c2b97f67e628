"""The benchmark that `scripts/bench` runs. It is not installed."""
