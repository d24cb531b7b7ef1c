# make            the program (build/structc) and the runtime (build/libstructvm.a)
# make deps       installs what is missing, on Debian
# make demo       compiles an example and draws an area of the world
# make test       all tests; with SANITIZE=address,undefined or SANITIZE=thread, under those
# make lint       formatting and static checks; `make format` mends the former
# make bench      speed, as ratios within one run
# A folder with rules of its own keeps them in a rules.mk, which may add to the variables here.

comma := ,
BUILD ?= build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
CFLAGS ?= $(if $(SANITIZE),-O1,-O2) -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
INCLUDES := -I. -Iruntime -I$(BUILD) -D_XOPEN_SOURCE=700
COMPILE = $(CC) -std=c11 $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(SANITIZERS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS)
LIBS := -lpng -ljson-c -lz -lm -pthread
PACKAGES := gcc libc6-dev flex bison zlib1g-dev libpng-dev libjson-c-dev libcmocka-dev
LINT_PACKAGES := clang-format clang-tidy shellcheck

OBJCOPY ?= objcopy
# Benchmarks must not run beside one another.
JOBS ?= $(if $(filter bench,$(MAKECMDGOALS)),1,$(shell nproc))
MAKEFLAGS += --no-builtin-rules -j$(JOBS) --output-sync=target
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

files_in = $(sort $(shell find $(1) -name node_modules -prune -o -name '$(2)' -print 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

RUNTIME_SOURCES := $(filter-out runtime/bindings/%,$(call files_in,runtime,*.c))
COMPILER_SOURCES := $(filter-out compiler/cli/main.c,$(call files_in,compiler,*.c))
TEST_SUPPORT := $(call objects_of,$(call files_in,tests/support,*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call files_in,tests,test_*.c))
TEST_SCRIPTS := $(call files_in,tests,test_*.sh)
ARCHIVES := $(BUILD)/libstructc.a $(BUILD)/libstructvm.a
GENERATED_OBJECTS :=
GENERATED_HEADERS :=

include $(call files_in,compiler examples grammar runtime stdlib tests,rules.mk)

.PHONY: all deps lint-deps test lint format bench demo clean
all: $(BUILD)/structc $(BUILD)/libstructvm.a

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# What needs the npm packages of a folder has this file as a prerequisite.
%/node_modules/.installed: %/package.json
	npm install --prefix $* --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(BUILD)/runtime/%.o: COMPILE += -fPIC -fvisibility=hidden

# One object with only the stvm_ names visible, so that none of its others can clash with an engine's.
$(BUILD)/structvm.o: $(call objects_of,$(RUNTIME_SOURCES))
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --localize-hidden $@

$(BUILD)/libstructvm.a: $(BUILD)/structvm.o
$(BUILD)/libstructc.a: $(call objects_of,$(COMPILER_SOURCES)) $(GENERATED_OBJECTS)
$(BUILD)/%.a:
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/structc: $(BUILD)/compiler/cli/main.o $(ARCHIVES)
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/tests/libsupport.a: $(TEST_SUPPORT) | $(BUILD)/tests
$(BUILD)/tests:
	@mkdir -p $@
$(TEST_PROGRAMS): %: %.o $(BUILD)/tests/libsupport.a $(ARCHIVES)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -lcmocka -o $@

# Each test runs from the top folder. Scripts find the program in $STRUCTC and the rest in $BUILD.
TEST_RUNS := $(addprefix run/,$(TEST_PROGRAMS) $(TEST_SCRIPTS))
.PHONY: $(TEST_RUNS)
test: $(TEST_RUNS)
$(addprefix run/,$(TEST_PROGRAMS)): run/%: %
	$<
$(addprefix run/,$(TEST_SCRIPTS)): run/%: $(BUILD)/structc
	STRUCTC=$(abspath $(BUILD)/structc) BUILD=$(abspath $(BUILD)) SANITIZE=$(SANITIZE) bash $*

C_FILES := $(call files_in,compiler examples grammar runtime tests,*.[ch])
TIDY_RUNS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
.PHONY: $(TIDY_RUNS)
lint: $(TIDY_RUNS)
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x .ci/run $(call files_in,compiler runtime stdlib tests,*.sh)
$(TIDY_RUNS): tidy/%: | $(GENERATED_HEADERS)
	@clang-tidy --quiet $* -- -std=c11 $(INCLUDES) $(TIDY_FLAGS) 2>/dev/null
format:
	clang-format -i $(C_FILES)

define install_missing
	@missing=$$(for package in $(sort $(1)); do \
	    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
	done); \
	if [ -n "$$missing" ]; then \
	    sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	    $$sudo apt-get update && \
	    $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing; \
	fi
endef

deps:
	$(call install_missing,$(PACKAGES))
lint-deps:
	$(call install_missing,$(LINT_PACKAGES))

# In `make deps test`, nothing may be built before the packages are there. Make brings an included
# file up to date before it starts on any goal.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
ifeq ($(MAKE_RESTARTS),)
include $(BUILD)/deps.mk
$(BUILD)/deps.mk: deps
	@mkdir -p $(@D) && touch $@
endif
endif

clean:
	rm -rf build

-include $(call files_in,$(addprefix $(BUILD)/,compiler examples grammar runtime stdlib tests),*.d)
