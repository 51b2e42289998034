# Tries another version of the entry `vllm`. It fails on any verdict but `pass`.
name: vllm-upgrade
on:
  workflow_dispatch:
    inputs:
      candidate:
        description: vLLM version
        required: true
permissions:
  contents: read
jobs:
  candidate:
    runs-on: [self-hosted, linux] # with Docker, a GPU, jq and hopreplay
    env:
      CANDIDATE: ${{ inputs.candidate }}
    steps:
      - uses: actions/checkout@v4
      # A new version is itself drift, which exits 1. So the verdicts decide, two steps on.
      - name: Run the candidate
        run: hopreplay run --entry vllm --at "$CANDIDATE" --proof --json > report.json || test $? = 1
      - name: Show what changed
        run: hopreplay diff --prompt || test $? = 1
      - name: Require every scenario to pass
        run: jq -e '.results | length > 0 and all(.verdict == "pass")' report.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.json
