# A sample of a key that was added to version 1 after its release.
version: 1
extends: deepseek-responses
pairing: id
