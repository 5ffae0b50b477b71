.PHONY: install uninstall

install: $(BUILD)/sdkbind ## install under DESTDIR and PREFIX
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(BUILD)/sdkbind "$(DESTDIR)$(PREFIX)/bin/sdkbind"

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(PREFIX)/bin/sdkbind"
