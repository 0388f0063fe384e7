name: Release

on: workflow_dispatch

concurrency: release

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run build
      # Changesets publishes through pnpm, which replaces `workspace:` in the manifests.
      - run: echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      # While changesets are waiting, this opens a pull request with the new versions. Once that is merged, it publishes.
      - uses: changesets/action@v1
        with:
          version: changeset version
          publish: changeset publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
