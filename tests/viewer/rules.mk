# `make browser-deps test-browser` tests the viewer in Chromium: the one on PATH, or $CHROMIUM.
PACKAGES += curl
BROWSER_PACKAGES += $(if $(CHROMIUM),,chromium)

.PHONY: browser-deps test-browser
browser-deps:
	$(call install_missing,$(BROWSER_PACKAGES))

test-browser: $(BUILD)/structc tests/viewer/node_modules/.installed \
		| $(filter browser-deps,$(MAKECMDGOALS))
	STRUCTC=$(abspath $<) node --test-reporter=spec tests/viewer/browser.test.mjs

.PHONY: lint-viewer
lint: lint-viewer
lint-viewer: $(JAVASCRIPT_SOURCE)/node_modules/.installed
	$(TSC) --project compiler/viewer
