# Short names for the everyday jobs. CMake does the building: see docs/building.md.

BUILD ?= build
PREFIX ?= /usr/local
PORT ?= 8080
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FIREFOX_TESTS ?= $(patsubst %,tests/web/%.test.js,building keeping)
MAKEFLAGS += --no-print-directory

OPTIONS = $(if $(WERROR),-DCAROM_WERROR=$(WERROR)) $(if $(BENCH),-DCAROM_BUILD_BENCH=$(BENCH)) $(CMAKE_OPTIONS)

# $(call configure,FOLDER,JOBS OF packages.txt,CMAKE OPTIONS)
define configure
@scripts/setup $(2)
@cmake -S . -B $(1) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF $(3) $(OPTIONS) || \
	{ scripts/setup --explain $(2); exit 1; }
endef

# $(call run_tests,FOLDER,TESTS TO LEAVE OUT)
define run_tests
@cmake --build $(1) --parallel $(JOBS)
@ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure $(if $(TESTS),-R '$(TESTS)',$(if $(2),-E '$(2)'))
endef

# A folder that was configured for the tests stays so; a new one does not need their packages.
WITHOUT_TESTS = $(if $(wildcard $(BUILD)/CMakeCache.txt),,-DCAROM_BUILD_TESTS=OFF)

.PHONY: all run animation test sanitize races fuzz wasm site web test-web bench package lint format install clean help
.NOTPARALLEL:

all: ## Build the libraries and the command, build/carom
	$(call configure,$(BUILD),build,$(WITHOUT_TESTS))
	@cmake --build $(BUILD) --parallel $(JOBS) --target carom_products

run: all ## Simulate the stage scene, write build/stage.gif, and play it where there is a display
	$(BUILD)/carom run stage
	$(BUILD)/carom render stage --size 640 --fps 50 --out $(BUILD)/stage.gif
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(BUILD)/carom play stage; \
	else echo "There is no display, so no window opens. The animation is $(BUILD)/stage.gif."; fi

animation: all ## Draw the README's animation, docs/carom.gif, again
	$(BUILD)/carom render docs/carom.json --bare --size 690x200 --trails 0.22 --palette 64 --out docs/carom.gif

test: $(if $(PORTS),package) ## Run the tests; TESTS=engine/ chooses some; PORTS=ON adds other builds and the packages
	$(call configure,$(BUILD),build test $(if $(BENCH),bench) $(if $(PORTS),ports),\
		-DCAROM_BUILD_TESTS=ON -DCAROM_TEST_PORTS=$(or $(PORTS),OFF))
	@scripts/gymnasium || echo "Gymnasium could not be installed, so its test will fail unless Python has it."
	$(call run_tests,$(BUILD))

sanitize: ## Run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	$(call configure,$(BUILD)-sanitize,build test sanitize,-C cmake/sanitize.cmake)
	$(call run_tests,$(BUILD)-sanitize,cli/manual|match/command|viewer/cue|viewer/record|draw/scenes)

races: ## Run the tests of the threaded paths under ThreadSanitizer
	$(call configure,$(BUILD)-races,build test sanitize,-C cmake/races.cmake)
	@cmake --build $(BUILD)-races --parallel $(JOBS) --target test_base_team test_engine_threads test_billiards_shots test_core_tiles
	$(BUILD)-races/tests/base/test_base_team --no-fork
	$(BUILD)-races/tests/engine/test_engine_threads --threaded-only
	$(BUILD)-races/tests/billiards/test_billiards_shots
	$(BUILD)-races/tests/core/test_core_tiles --one-case

fuzz: ## Fuzz the readers of files, and sequences of calls, for FUZZ_SECONDS (60) each
	$(call configure,$(BUILD)-fuzz,build test sanitize,-C cmake/fuzz.cmake)
	@cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target carom_cli fuzz_scene fuzz_table fuzz_snapshot fuzz_calls
	@scripts/fuzz $(BUILD)-fuzz $(or $(FUZZ_SECONDS),60)

wasm: ## Build the npm package, in bindings/js
	@scripts/setup wasm
	@scripts/setup --node
	@npm run --silent build --workspace carom || { scripts/setup --explain wasm; exit 1; }

site: wasm ## Build the site, in apps/web/dist
	@npm run --silent build --workspace carom-site

web: site ## Build the site and serve it on this machine; PORT=8080
	@npm run --silent serve --workspace carom-site -- '$(PORT)'

test-web: all site ## Test the npm package in Node, and the site in Chromium and Firefox; BROWSER=firefox: all of it in Firefox
	@scripts/setup browser
	@CAROM=$(abspath $(BUILD))/carom node --test --test-concurrency=$(JOBS) tests/js/*.test.js tests/web/*.test.js
ifneq ($(and $(FIREFOX_TESTS),$(if $(filter firefox,$(BROWSER)),,again)),)
	@BROWSER=firefox CAROM=$(abspath $(BUILD))/carom node --test --test-concurrency=$(JOBS) $(FIREFOX_TESTS)
endif

package: wasm ## Build the .deb, the wheel, the sdist and the npm tarball, in build/packages
	$(call configure,$(BUILD),build package,$(WITHOUT_TESTS) -DCAROM_BUILD_PYTHON=ON)
	@cmake --build $(BUILD) --parallel $(JOBS) --target carom_products carom_python
	@packaging/all $(BUILD)

bench: ## Run the benchmarks; ARGS='--help' lists the choices
	$(call configure,$(BUILD),build bench,$(WITHOUT_TESTS) -DCAROM_BUILD_BENCH=ON -DCAROM_BUILD_PYTHON=ON)
	@cmake --build $(BUILD) --parallel $(JOBS) --target carom_benchmarks carom_python
	@$(MAKE) wasm || echo "Going on without the engines that run in Node."
	@python3 -B bench/run.py --build $(BUILD) $(ARGS)

lint: ## Check the formatting and run the linters
	$(call configure,$(BUILD),build test bench lint,-DCAROM_BUILD_TESTS=ON -DCAROM_BUILD_BENCH=ON)
	@scripts/setup wasm
	@scripts/setup --node
	@scripts/lint $(BUILD)

format: ## Reformat the code
	@scripts/setup lint
	@scripts/setup --node
	@scripts/lint $(BUILD) --fix

install: all ## Install under PREFIX (/usr/local)
	@cmake --install $(BUILD) --prefix '$(PREFIX)'

clean: ## Remove all that was built
	rm -rf $(BUILD) $(addprefix $(BUILD)-,sanitize races fuzz) build-gymnasium build-lint build-wasm build-python node_modules
	rm -rf bindings/js/dist bindings/js/src/generated apps/web/dist

help: ## List these jobs
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile
