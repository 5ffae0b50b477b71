# `make setup X` installs what X needs first. Alone, it prepares for the tests.

.PHONY: setup

export PATH := $(CURDIR)/.deps/venv/bin:$(PATH)

OTHER_GOALS := $(or $(filter-out setup,$(MAKECMDGOALS)),test)
SETUP_GROUPS := build $(if $(filter-out all demo install,$(OTHER_GOALS)),test) \
    $(if $(filter lint sanitize portability,$(OTHER_GOALS)),ci) $(filter-out test,$(OTHER_GOALS))
# A prerequisite for whatever needs something that setup installs.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

setup: ## install what the other goals need (Debian and Ubuntu)
	@sh scripts/setup.sh $(SETUP_GROUPS)

$(OBJECTS): | $(AFTER_SETUP)
