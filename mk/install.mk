.PHONY: reference install uninstall dist deb test-install lint-python-package

VERSION := $(shell sed -n 's/.*SDKBIND_VERSION "\(.*\)"/\1/p' src/base/version.h)

# What is installed beside the binary. It is laid out in $(BUILD)/share first.
SHARED_FILES = man/man1/sdkbind.1 bash-completion/completions/sdkbind zsh/site-functions/_sdkbind \
    $(addprefix cmake/sdkbind/,sdkbindConfigVersion.cmake $(notdir $(wildcard packages/cmake/*.cmake)))
SHARE = $(DESTDIR)$(PREFIX)/share

$(BUILD)/share/man/man1/sdkbind.1: $(BUILD)/sdkbind
	@mkdir -p $(@D)
	$< --generate-manual man > $@

$(BUILD)/share/bash-completion/completions/sdkbind: $(BUILD)/sdkbind
	@mkdir -p $(@D)
	$< --generate-shell-completions bash > $@

$(BUILD)/share/zsh/site-functions/_sdkbind: $(BUILD)/sdkbind
	@mkdir -p $(@D)
	$< --generate-shell-completions zsh > $@

$(BUILD)/share/cmake/sdkbind/%: packages/cmake/%
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/share/cmake/sdkbind/%: packages/cmake/%.in src/base/version.h
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< > $@

install: $(BUILD)/sdkbind $(SHARED_FILES:%=$(BUILD)/share/%) ## install under DESTDIR and PREFIX
	umask 022 && mkdir -p "$(DESTDIR)$(PREFIX)/bin" $(patsubst %,"$(SHARE)/%",$(sort $(dir $(SHARED_FILES))))
	install -m 755 $< "$(DESTDIR)$(PREFIX)/bin/sdkbind"
	set -e; for file in $(SHARED_FILES); do install -m 644 $(BUILD)/share/$$file "$(SHARE)/$$file"; done

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(PREFIX)/bin/sdkbind" $(SHARED_FILES:%="$(SHARE)/%")
	[ ! -d "$(SHARE)/cmake/sdkbind" ] || rmdir "$(SHARE)/cmake/sdkbind"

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

test-install: | $(AFTER_SETUP) ## install the last commit in every way, and use each result
	PYTHONPATH=tests/e2e pytest tests/install

lint: lint-python-package

lint-python-package: | $(AFTER_SETUP)
	mypy --strict packages/python/sdkbind packages/python/hatch_build.py
