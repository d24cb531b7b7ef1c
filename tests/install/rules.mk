PACKAGES += g++ cmake pkg-config git mandoc

run/tests/install/test_install.sh: $(if $(SANITIZE),,$(INSTALLED))
