# `make tidy` runs clang-tidy with each file's own flags; FILES narrows it.

FILES ?= $(ALL_SOURCES) $(call sources_in,tests)

.PHONY: tidy format
tidy: $(addprefix tidy/,$(FILES))
tidy/%:
	@clang-tidy --quiet $* -- $(LANGUAGE) -Itests $(call isa_flags,$*) $(MPI_INCLUDES) \
	    -fno-caret-diagnostics

format:
	clang-format -i $$(find src include tests -name '*.[ch]')
