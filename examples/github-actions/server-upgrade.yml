# Tries another version of the entry `vllm`. It fails on a finding, and on any change in behaviour.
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
    runs-on: [self-hosted, linux] # with Docker, a GPU and hopreplay
    env:
      CANDIDATE: ${{ inputs.candidate }}
    steps:
      - uses: actions/checkout@v4
      - name: Run the candidate
        run: hopreplay run --entry vllm --at "$CANDIDATE" --proof --html report.html
      - name: Show what changed
        if: ${{ !cancelled() }}
        run: hopreplay diff --prompt
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
