name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ['20', 'lts/*']
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: bash .ci/run

  eventstoredb:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 'lts/*'
          cache: npm
      - run: npm ci --include=dev
      - run: docker compose up --detach --wait --wait-timeout 180
      - run: npx vitest run --project integration test/store/eventstoredb/real-server.test.ts
        env:
          SCOREBOOK_TEST_ESDB: esdb://127.0.0.1:2113?tls=false
      - if: failure()
        run: docker compose logs
