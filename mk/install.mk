.PHONY: reference install uninstall dist deb

VERSION := $(shell sed -n 's/.*SDKBIND_VERSION "\(.*\)"/\1/p' src/base/version.h)
RELEASE = sdkbind-$(VERSION)

reference: $(BUILD)/sdkbind ## rewrite docs/cli.md from the option tables
	$< --generate-manual markdown > $(BUILD)/cli.md
	cp $(BUILD)/cli.md docs/cli.md

install: $(BUILD)/sdkbind ## install under DESTDIR and PREFIX
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(BUILD)/sdkbind "$(DESTDIR)$(PREFIX)/bin/sdkbind"

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(PREFIX)/bin/sdkbind"
