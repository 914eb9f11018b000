# For a project that keeps scenarios and golden replays in game/, and a wheel of fpssim in tools/.
# Copy it to .github/workflows. In fpssim's own checkout, scripts/wheel makes the wheel.
name: gameplay
on: [push, pull_request]

jobs:
  gameplay:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"  # that of the wheel
      - run: pip install tools/fpssim-*.whl
      - run: fpssim selftest
      - run: fpssim test game --junit results.xml
      - run: fpssim bench game/sentry.json --baseline baseline.json
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures
          path: |
            results.xml
            fpssim-failures
