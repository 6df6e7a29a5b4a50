# `make deps GOAL` installs what GOAL needs before anything is compiled, also under -j. Without
# `deps`, a build that lacks a library stops at once and names it.

GOALS       := $(filter-out deps,$(MAKECMDGOALS))
DEPS_GROUPS := build $(if $(GOALS),,test) $(if $(filter test%,$(GOALS)),test) \
               $(filter bench mpi fuzz,$(GOALS))
AFTER_DEPS  := $(filter deps,$(MAKECMDGOALS))
deps_script  = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' LDFLAGS='$(LDFLAGS)' .make/deps

.PHONY: deps
deps:
	@$(deps_script) install $(DEPS_GROUPS)

# The solvers alone need only GMP, so that they can be built for another machine.
$(filter-out $(CORE_OBJECTS),$(call objects_of,$(ALL_SOURCES))): | $(BUILD)/libraries-found
$(CORE_OBJECTS): | $(if $(filter test-core,$(GOALS)),$(AFTER_DEPS),$(BUILD)/libraries-found)
$(call objects_of,$(call sources_in,tests)): | $(AFTER_DEPS)
need-mpi fuzz-build: | $(AFTER_DEPS)

$(BUILD)/libraries-found: | $(AFTER_DEPS)
	@$(deps_script) check build
	@mkdir -p $(@D) && touch $@
