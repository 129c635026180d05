name: Images

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.arch }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: aarch64, runner: ubuntu-24.04-arm}
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4
      - name: Read the version
        run: sed -n 's/^version = "\(.*\)"$/VERSION=\1/p' pyproject.toml >>"$GITHUB_ENV"
      - name: Check that the tag names it
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$VERSION"
      - name: Build the container
        run: docker build --tag "dobby:$VERSION" .
      - name: Build the add-on, as the Supervisor does
        run: >-
          docker build --tag "dobby-add-on:$VERSION"
          --build-arg "BUILD_ARCH=$ARCH" --build-arg "BUILD_VERSION=$VERSION" .
      - name: Check that each starts PostgreSQL and restores a backup
        run: |
          for image in "dobby:$VERSION" "dobby-add-on:$VERSION"; do
            test "$(docker run --rm "$image" --version)" = "$VERSION"
            docker run --rm --network none --volume "$PWD/tests/record/stored:/stored:ro" \
              "$image" restore /stored/0007.zip
          done
