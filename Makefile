PREFIX ?= $(HOME)/.local
VERSION ?= 0.1.0
# A hub gives way to a binary with a later stamp.
STAMP := $(shell git log -1 --format=%ct 2>/dev/null || date +%s)
LDFLAGS := -s -w -X main.version=$(VERSION) -X main.stamp=$(STAMP)
# Nothing speaks HTTP/2, and its code would be resident in every process.
TAGS := nethttpomithttp2
CACHE := $(CURDIR)/.cache
LINT_VERSION := v2.15.0
LINT := $(CACHE)/golangci-lint-$(LINT_VERSION)/golangci-lint
BUILT := bridge/setup/built/chrome-mv3/manifest.json
EXTENSION := $(shell find extension -name node_modules -prune -o -name .wxt -prune -o -type f -print)
TYPES = go run ./bridge/cmd/wiregen | (cd extension && node generate.mjs)

.PHONY: build dist install demo dev gen test test-matrix lint unit cross e2e bench pictures browser programs

build: $(BUILT)
	CGO_ENABLED=0 go build -trimpath -tags $(TAGS) -ldflags '$(LDFLAGS)' -o bin/layout-delta ./bridge/cmd/layout-delta

$(BUILT): extension/node_modules/.installed $(EXTENSION)
	cd extension && VERSION=$(VERSION) npx wxt build --level warn

%/node_modules/.installed: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	touch $@

$(LINT):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

include android/android.mk

browser:
	@sh e2e/need-browser.sh

# TARGETS narrows the systems, such as linux/amd64.
dist: $(BUILT)
	go run ./bridge/cmd/release -version $(VERSION) -tags $(TAGS) -ldflags '$(LDFLAGS)' $(TARGETS)

install: build
	mkdir -p '$(PREFIX)/bin'
	install -m 755 bin/layout-delta '$(PREFIX)/bin/layout-delta'

# With no display there is nothing to show a browser on, so none is installed.
demo: build
	@[ "$$(uname)" = Linux ] && [ -z "$$DISPLAY$$WAYLAND_DISPLAY" ] || sh e2e/need-browser.sh
	@bin/layout-delta window

dev: build
	node --watch-preserve-output $(addprefix --watch-path=,$(wildcard mcp extension/[!n]*/) $(filter-out bridge/setup/,$(wildcard bridge/*/))) \
		extension/rebuild.mjs

gen: extension/node_modules/.installed
	$(TYPES) > extension/protocol/wire.gen.ts
	go test ./mcp -update

test: lint unit cross e2e

lint: $(LINT) extension/node_modules/.installed
	go vet ./...
	$(LINT) run
	go mod tidy -diff
	extension/node_modules/.bin/biome ci --error-on-warnings
	cd extension && npx tsc
	$(TYPES) | diff extension/protocol/wire.gen.ts - || { echo 'Run `make gen`.'; exit 1; }

unit: $(BUILT)
	go test -race ./...
	cd extension && npx vitest run

cross:
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build -o /dev/null ./bridge/cmd/layout-delta
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build -o /dev/null ./bridge/cmd/layout-delta

# ONLY passes arguments to Playwright, such as a file's name.
e2e: build browser e2e/node_modules/.installed
	cd e2e && npx playwright test $(ONLY)

# Each folder of e2e/matrix is a suite, and may have packages of its own.
SUITES := hard connect sources pages libraries
.PHONY: $(SUITES:%=matrix-%)
test-matrix: $(SUITES:%=matrix-%)

$(SUITES:%=matrix-%): matrix-%: build browser e2e/node_modules/.installed
	cd e2e && npx playwright test --config matrix/$*/playwright.config.ts $(ONLY)

matrix-connect: programs e2e/matrix/connect/node_modules/.installed
matrix-sources: e2e/matrix/sources/node_modules/.installed
matrix-libraries: e2e/matrix/libraries/node_modules/.installed
# The real pages that the map is checked on are installed with the benchmark's peers.
matrix-pages: bench-loads

# The benchmarks share the tests' harness and pages, and must follow their changes.
.PHONY: bench-loads
bench-loads: e2e/node_modules/.installed e2e/bench/node_modules/.installed
	cd e2e && npx playwright test --config bench/playwright.config.ts --list >/dev/null

programs:
	@sh e2e/matrix/connect/need-programs.sh

bench: build browser e2e/node_modules/.installed e2e/bench/node_modules/.installed
	cd e2e && npx playwright test --config bench/playwright.config.ts $(ONLY)

pictures: build browser e2e/node_modules/.installed
	cd e2e && npx playwright test --config pictures/playwright.config.ts $(ONLY)
