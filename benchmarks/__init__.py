"""Deft measured as a real process, beside two baselines. Run it with ``python -m benchmarks``."""
