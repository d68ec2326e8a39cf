# GitHub runs this once it is copied to .github/workflows/.
name: Farfield

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CCACHE_DIR: /tmp/ccache

jobs:
  goldens:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: probes-${{ github.sha }}
          restore-keys: probes-
      - run: ci/probes --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out golden-shards
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: golden-shard-${{ matrix.shard }}
          path: golden-shards
          overwrite: true

  report:
    needs: goldens
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      # Without git, the checkout has no history to compare with.
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache/restore@v4
        with:
          path: /tmp/ccache
          key: probes-${{ github.sha }}
          restore-keys: probes-
      - uses: actions/download-artifact@v4
        with:
          pattern: golden-shard-*
          path: golden-shards
      # A pull request is checked out as a merge, whose first parent is its base.
      - run: ci/report golden-shards ${{ github.event_name == 'pull_request' && 'HEAD~' || '' }}
      - run: find golden-report -name summary.md -exec cat {} + >> "$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: golden-report
          path: golden-report
          overwrite: true

  tests:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: tests-${{ github.sha }}
          restore-keys: tests-
      - run: ci/test --label-exclude golden
