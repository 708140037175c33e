LINT_VERSION := v2.15.0
LINT := .tools/$(LINT_VERSION)/golangci-lint

.PHONY: run build test lint

run: build
	./patina $(SOURCE)

build:
	scripts/install-packages.sh run
	go build -o patina .

test:
	scripts/install-packages.sh test
	go test ./...

lint: $(LINT)
	go vet ./...
	$(LINT) run ./...

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
