# `make` builds build/sdkbind. `make help` lists the other targets, which live in mk/.
# `make V=1` shows each command in full.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Only libclang's headers are needed to build. The library is loaded when sdkbind runs.
CLANG_INCLUDE ?= $(patsubst %/clang-c/Index.h,%,$(firstword $(wildcard \
    $(addsuffix /clang-c/Index.h,/usr/include /usr/local/include /usr/lib/llvm-*/include \
    /opt/homebrew/opt/llvm/include /usr/local/opt/llvm/include))))

PACKAGES = libcjson libpcre2-8
# These are expanded late, so that `make setup test` sees what setup installed.
FIND_INCLUDES = -Isrc $(addprefix -isystem ,$(filter-out /usr/include,$(CLANG_INCLUDE))) \
    $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
INCLUDES = $(eval INCLUDES := $(FIND_INCLUDES))$(INCLUDES)
SYSTEM_LIBRARIES = -ldl -pthread
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(SYSTEM_LIBRARIES)
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
COMPILE = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)

# Goes before a command, and prints a short line in its place. `make -s` prints neither.
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V))$(IS_SILENT),,@printf '  %-4s %s\n' $(1) $@;)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c src/*/*/*/*.c))
# The Rust crate builds only what a build script uses, which saves a quarter of the time.
ifdef ONLY_FOR_CARGO
COMPILE += -DONLY_FOR_CARGO
SOURCES := $(filter-out src/bundle/% src/verify/% $(addprefix src/lang/,python/% go/% csharp/%) \
    $(addprefix src/driver/commands/,bundle.c package.c verify.c diff.c explain.c doctor%),$(SOURCES))
endif
EMBEDDED := $(sort $(wildcard allowlists/*.json headers/*.h src/shim/support/* src/lang/*/support/* src/lang/*/project/*))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o

.PHONY: all objects clean help
.DELETE_ON_ERROR:

all: $(BUILD)/sdkbind ## build build/sdkbind

objects: $(OBJECTS)

$(BUILD)/sdkbind: $(OBJECTS)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(call step,CC) $(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/embedded_files.c: scripts/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	$(call step,GEN) sh $^ > $@

$(BUILD)/embedded_files.o: $(BUILD)/embedded_files.c src/base/embedded.h
	$(call step,CC) $(COMPILE) -c -o $@ $<

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile mk/*.mk | awk -F: '{printf "  %-14s %s\n", $$1, $$2}'

include mk/setup.mk $(filter-out mk/setup.mk,$(sort $(wildcard mk/*.mk)))
-include $(OBJECTS:.o=.d)
