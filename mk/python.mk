# The Python that generated modules carry.

.PHONY: lint-python-support

lint: lint-python-support

lint-python-support: | $(AFTER_SETUP)
	mypy --strict src/emit/python/support
