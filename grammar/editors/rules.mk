# `make vscode-extension` packs the extension, for `code --install-extension build/structc.vsix`.
EXTENSION := grammar/editors/vscode

.PHONY: vscode-extension
vscode-extension: $(EXTENSION)/node_modules/.installed
	@mkdir -p $(BUILD)
	cd $(EXTENSION) && npx --yes @vscode/vsce@3.9.2 package --allow-missing-repository --skip-license \
		--out $(abspath $(BUILD))/structc.vsix

.PHONY: lint-vscode-extension
lint: lint-vscode-extension
lint-vscode-extension: $(EXTENSION)/node_modules/.installed
	cd $(EXTENSION) && node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck \
		--module node16 extension.cjs
