"""hopreplay beside its peers. `python -m benchmarks [NAME…]` prints one table."""
