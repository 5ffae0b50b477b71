# Installing, packaging, and the demonstration.

.PHONY: reference install uninstall dist deb demo

VERSION := $(shell sed -n 's/.*SDKBIND_VERSION "\(.*\)"/\1/p' src/base/version.h)

MAN_PAGE = share/man/man1/sdkbind.1
BASH_COMPLETIONS = share/bash-completion/completions/sdkbind
ZSH_COMPLETIONS = share/zsh/site-functions/_sdkbind
CMAKE_FOLDER = share/cmake/sdkbind
CMAKE_VERSION_FILE = $(CMAKE_FOLDER)/sdkbindConfigVersion.cmake
CMAKE_FILES = $(wildcard packages/cmake/*.cmake)
# These are written straight into place, so that `sudo make install` leaves nothing in $(BUILD).
WRITTEN = $(MAN_PAGE) $(BASH_COMPLETIONS) $(ZSH_COMPLETIONS) $(CMAKE_VERSION_FILE)

installed = $(foreach path,$(1),"$(DESTDIR)$(PREFIX)/$(path)")

install: $(BUILD)/sdkbind ## install under DESTDIR and PREFIX
	umask 022 && mkdir -p $(call installed,bin $(dir $(WRITTEN)))
	install -m 755 $< $(call installed,bin/sdkbind)
	install -m 644 $(CMAKE_FILES) $(call installed,$(CMAKE_FOLDER))
	$< --generate-manual man > $(call installed,$(MAN_PAGE))
	$< --generate-shell-completions bash > $(call installed,$(BASH_COMPLETIONS))
	$< --generate-shell-completions zsh > $(call installed,$(ZSH_COMPLETIONS))
	sed 's/@VERSION@/$(VERSION)/' packages/cmake/sdkbindConfigVersion.cmake.in \
	    > $(call installed,$(CMAKE_VERSION_FILE))
	chmod 644 $(call installed,$(WRITTEN))

uninstall: ## remove what install put there
	rm -f $(call installed,bin/sdkbind $(WRITTEN) $(CMAKE_FILES:packages/cmake/%=$(CMAKE_FOLDER)/%))
	[ ! -d $(call installed,$(CMAKE_FOLDER)) ] || rmdir $(call installed,$(CMAKE_FOLDER))

dist: ## pack the last commit as build/sdkbind-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=sdkbind-$(VERSION)/ --output=$(BUILD)/sdkbind-$(VERSION).tar.gz HEAD

deb: $(BUILD)/sdkbind ## build a Debian package in build/
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr
	sh packages/debian/build.sh $(VERSION) $(BUILD)/deb $(BUILD)

reference: $(BUILD)/sdkbind ## rewrite docs/cli.md from the option tables
	$< --generate-manual markdown > $(BUILD)/cli.md
	cp $(BUILD)/cli.md docs/cli.md

# The wheels that setup installs are used only where sdkbind finds no toolkit.
demo: $(BUILD)/sdkbind ## generate CUDA and HIP bindings, and call both runtimes
	@export SDKBIND="$(abspath $<)"; \
	"$$SDKBIND" link --sdk cuda >/dev/null 2>&1 || \
	    export CUDA_PATH="$${CUDA_PATH:-$(CURDIR)/.deps/cuda}"; \
	MAKEFLAGS= cargo run --quiet --manifest-path examples/demo/Cargo.toml --target-dir $(BUILD)/demo
