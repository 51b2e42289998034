"""hopreplay's own files: cassettes, baselines and the last run. Every write is atomic."""
