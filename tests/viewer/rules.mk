# `make browser-deps test-browser` tests the viewer in Chromium: the one on PATH, or $CHROMIUM.
PACKAGES += curl
BROWSER_PACKAGES += $(if $(CHROMIUM),,chromium)

.PHONY: browser-deps test-browser
browser-deps:
	$(call install_missing,$(BROWSER_PACKAGES))

tests/viewer/node_modules/.installed: tests/viewer/package.json
	npm install --prefix $(<D) --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

test-browser: $(BUILD)/structc tests/viewer/node_modules/.installed \
		| $(filter browser-deps,$(MAKECMDGOALS))
	STRUCTC=$(abspath $<) node --test-reporter=spec tests/viewer/browser.test.mjs

BROWSER_GLOBALS := addEventListener,atob,Blob,createImageBitmap,DecompressionStream,devicePixelRatio \
	document,Event,fetch,FileReader,history,HTMLButtonElement,HTMLCanvasElement,HTMLDetailsElement \
	HTMLDialogElement,HTMLElement,HTMLInputElement,HTMLSelectElement,location,matchMedia,Option \
	OffscreenCanvas,performance,requestAnimationFrame,ResizeObserver,Response,setTimeout \
	URLSearchParams,WebGL2RenderingContext

.PHONY: lint-viewer
lint: lint-viewer
lint-viewer: tests/blocks/node_modules/.installed $(JAVASCRIPT_SOURCE)/node_modules/.installed
	tests/blocks/node_modules/.bin/eslint --config tests/blocks/eslint.config.mjs \
		$(addprefix --global ,$(BROWSER_GLOBALS) Buffer) compiler/viewer tests/viewer
	$(TSC) --project compiler/viewer
