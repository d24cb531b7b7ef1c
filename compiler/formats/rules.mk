PACKAGES += libyaml-dev
LIBS += -lyaml
