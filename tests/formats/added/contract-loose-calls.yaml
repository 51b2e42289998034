# A sample of a key that was added to version 1 after its release.
version: 1
extends: openai
loose_calls: true
