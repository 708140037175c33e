version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - modernize
    - nilerr
    - unconvert
    - unparam
    - wastedassign
  settings:
    lll:
      line-length: 140
      tab-width: 4
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A flag's help is a struct tag, which Go cannot wrap.
      - linters: [lll]
        source: '`.*help:"'
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
