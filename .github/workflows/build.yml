name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Debian 12, whose packages the browser build and the tests under Wine are made from.
    container:
      image: python:3.11-bookworm
      # Tests kill processes, which init must then reap. Browsers need the shared memory.
      options: --init --shm-size=2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - if: github.ref_type == 'tag'
        run: python tools/release.py check-tag "$GITHUB_REF_NAME"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # Firefox refuses to run as root in the runner's home folder, which is another user's.
      - run: .ci/run
        env:
          HOME: /root

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python tools/release.py wheels
      - uses: actions/upload-artifact@v7
        with:
          name: release-wheels-${{ matrix.os }}
          path: dist/release
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: apt-get update
      - run: python tools/build_browser.py
      # For the executables, which carry it. It builds only on Debian.
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist/browser
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/browser
          include-hidden-files: true # For .well-known/assetlinks.json.

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python tools/check.py
      - run: python tools/check.py --slow

  executable:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-2025
          - os: macos-15
          # An executable needs a C library as new as the one it was built with: here glibc 2.35.
          # The container outlasts the runner image of the same name.
          - os: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install -y binutils ca-certificates gcc git libpython3.10 python-is-python3 python3-dev python3-venv
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: dist/browser
      - run: python tools/build_executable.py --site dist/browser
      - run: python tools/release.py pack
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ runner.os }}
          path: dist/release
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, test, wheels, executable]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes

  pages:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    outputs:
      address: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  android:
    needs: pages
    runs-on: ubuntu-24.04 # It comes with Node.js, JDK 17 and the Android SDK.
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - env:
          ADDRESS: ${{ needs.pages.outputs.address }}
          PACKAGE: ${{ vars.ANDROID_PACKAGE }}
          KEY: ${{ vars.ANDROID_FINGERPRINT }}
        run: python tools/build_android.py "$ADDRESS" ${PACKAGE:+--package "$PACKAGE"} ${KEY:+--fingerprint "$KEY"}
      - working-directory: dist/android/project
        run: ./gradlew bundleRelease
      - uses: actions/upload-artifact@v7
        with:
          name: android
          path: |
            dist/android/project/app/build/outputs/bundle/release/app-release.aab
            dist/android/store
            dist/android/.well-known
          include-hidden-files: true
          if-no-files-found: error
