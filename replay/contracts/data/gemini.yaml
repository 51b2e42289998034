version: 1
name: gemini
dialect: gemini
date: 2026-12
source: https://ai.google.dev/gemini-api/docs/thought-signatures
hosts: [generativelanguage.googleapis.com]
models: gemini-
emits: [thoughtSignature, thought]
reads: [thoughtSignature]
ignores: [thought]
trace: hidden
