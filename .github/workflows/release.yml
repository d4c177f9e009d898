# Builds the archives of a release when a tag such as v0.1.0 is pushed, and attaches them to a draft.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program built on the runner itself would need its new C library.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm", name: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm", name: linux-arm64 }
          - { runner: windows-latest, name: windows-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: cargo build --locked --release
      - run: test "$(target/release/khanjar --version)" = "khanjar ${GITHUB_REF_NAME#v}"
      - run: bash .ci/paths target/release/khanjar
      - run: bash packaging/gather target/release/khanjar "khanjar-$GITHUB_REF_NAME-${{ matrix.name }}"
      - name: Pack
        run: |
          folder="khanjar-$GITHUB_REF_NAME-${{ matrix.name }}"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$folder.zip" "$folder"; else tar -czf "$folder.tar.gz" "$folder"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            khanjar-*.zip
            khanjar-*.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes khanjar-*
        env:
          GH_TOKEN: ${{ github.token }}
