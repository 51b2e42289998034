"""Scenario × entry → observations → results. The runner yields, and never prints."""
