"""YAML in: scenarios, endpoints.yaml and contracts."""
