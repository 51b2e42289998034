# Plays the committed scenarios through your app, and fails on a lost value or on drift.
# It runs offline, so it needs no key.
name: hopreplay
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the app
        run: pip install -r requirements.txt
      - name: Install hopreplay
        env:
          HOPREPLAY_SOURCE: ${{ vars.HOPREPLAY_SOURCE }}
        run: pip install "${HOPREPLAY_SOURCE:?set this repository variable}"
      - name: Play the scenarios
        run: hopreplay run --strict --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: hopreplay-report
          path: report.html
