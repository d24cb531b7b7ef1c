# make test-limits    the limits that take seconds or gigabytes to reach

.PHONY: test-limits
test-limits: $(BUILD)/structc
	STRUCTC=$(abspath $<) SANITIZE=$(SANITIZE) bash tests/limits/large.sh
