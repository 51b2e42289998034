# Plays the starter's three entries. `vllm` has `engine: scripted`, so an ordinary runner will do:
# it needs no GPU, no weights and no key.
name: hopreplay-scripted-engine
on:
  pull_request:
permissions:
  contents: read
jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install hopreplay
        env:
          HOPREPLAY_SOURCE: ${{ vars.HOPREPLAY_SOURCE }}
        run: pip install "${HOPREPLAY_SOURCE:?set this repository variable}"
      - name: Make room for vLLM's image
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - name: The official API, offline
        run: hopreplay run --entry official
      - name: The pinned vLLM
        run: hopreplay run --entry vllm --live --html vllm.html
      - name: The whole stack, against that vLLM
        run: hopreplay run --entry chain --set upstream=vllm --html chain.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: hopreplay-reports
          path: "*.html"
