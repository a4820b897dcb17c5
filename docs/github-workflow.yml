# Checks a game that is kept as the text folder `game`, and playtests one mission on four runners.
name: Missions
on: [push, pull_request]

permissions:
  contents: read
  security-events: write

env:
  MISSION: first_contact

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SANDTABLE_REPOSITORY }}
          path: sandtable
      - name: Build Sandtable
        run: |
          sandtable/installers/quickstart build
          cp sandtable/build/bin/sandtable sandtable/installers/packages.txt sandtable/installers/install-packages /usr/local/bin/
      - name: Validate
        run: sandtable validate game --format sarif > validate.sarif
      - name: Run the kept runs and probes
        if: ${{ !cancelled() }}
        run: sandtable test game --format junit > tests.xml
      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() }}
        with:
          sarif_file: validate.sarif
      - name: Build the pack
        run: |
          mkdir kit
          sandtable build game -o kit/game.pack
          cp /usr/local/bin/sandtable /usr/local/bin/packages.txt /usr/local/bin/install-packages kit/
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: kit
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: tests
          path: tests.xml

  playtest:
    needs: check
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: kit
      - run: |
          chmod +x sandtable install-packages
          grep -v '^#' packages.txt | xargs ./install-packages
          ./sandtable playtest game.pack --mission "$MISSION" --runs 100 --shard ${{ matrix.shard }}/4 --json > shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: playtest
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          chmod +x sandtable install-packages
          grep -v '^#' packages.txt | xargs ./install-packages
          ./sandtable playtest game.pack --mission "$MISSION" --join shard-*.json --report report
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
