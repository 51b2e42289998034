"""Bugs to plant in the chain on purpose, such as CHAIN_FAULT=schema,gateway-placeholder."""

import os

FAULTS = {
    "sdk-merge": "the stream merger loses the first fragment of the reasoning",
    "memory-rebuild": "memory rebuilds a message from the standard fields alone",
    "schema": "the table has no column for the reasoning",
    "column-width": "the reasoning's column is too narrow, and cuts it short",
    "empty-as-absent": "the adapter takes an empty reasoning for none",
    "adapter-drop": "the adapter does not send the reasoning",
    "adapter-rename": "the adapter sends it under a name that the endpoint does not expect",
    "adapter-think-tags": "the adapter folds it into the content, between <think> tags",
    "tool-choice": "the adapter forces a tool call, which thinking mode may refuse",
    "wrong-id": "the adapter gives each result an id that no call has",
    "gateway-strip": "the gateway removes the reasoning from requests",
    "gateway-placeholder": "the gateway hides a missing reasoning behind a space",
}

PLANTED = {name.strip() for name in os.environ.get("CHAIN_FAULT", "").split(",")} - {""}

if unknown := ", ".join(sorted(PLANTED - FAULTS.keys())):
    raise SystemExit(f"unknown CHAIN_FAULT {unknown}; choose from {', '.join(FAULTS)}")
