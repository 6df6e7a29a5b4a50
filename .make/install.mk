# make install, uninstall and dist. docs/install.md lists what goes where.

PREFIX        ?= /usr/local
BINDIR        ?= $(PREFIX)/bin
LIBDIR        ?= $(PREFIX)/lib
INCLUDEDIR    ?= $(PREFIX)/include
MANDIR        ?= $(PREFIX)/share/man
DATADIR       ?= $(PREFIX)/share/puzzledb
DOCDIR        ?= $(PREFIX)/share/doc/puzzledb
EXTENSIONDIR  ?= $(LIBDIR)/puzzledb
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

# One list serves both targets, each with its own meaning of these steps:
#   $(call X_copy,MODE,FILE,PLACE)   $(call X_link,TARGET,PLACE)
#   $(call X_fill,TEMPLATE,PLACE)    $(call X_tree,FROM,FOLDER,PARENT)
define installed_files
$(call $1_copy,755,$(BUILD)/puzzledb,$(BINDIR)/puzzledb)
$(if $2,$(call $1_copy,755,$(BUILD)/puzzledb-mpi,$(BINDIR)/puzzledb-mpi))
$(call $1_copy,755,$(BUILD)/puzzledb.so,$(EXTENSIONDIR)/puzzledb.so)
$(call $1_copy,644,$(STATIC_LIBRARY),$(LIBDIR)/libpuzzledb.a)
$(call $1_copy,755,$(SHARED_LIBRARY),$(LIBDIR)/$(notdir $(SHARED_LIBRARY)))
$(call $1_link,$(notdir $(SHARED_LIBRARY)),$(LIBDIR)/$(SONAME))
$(call $1_link,$(SONAME),$(LIBDIR)/libpuzzledb.so)
$(call $1_fill,.make/puzzledb.pc.in,$(LIBDIR)/pkgconfig/puzzledb.pc)
$(call $1_fill,$(BUILD)/puzzledb.1,$(MANDIR)/man1/puzzledb.1)
$(if $2,$(call $1_link,puzzledb.1,$(MANDIR)/man1/puzzledb-mpi.1))
$(call $1_copy,644,$(BUILD)/puzzledb.bash,$(COMPLETIONDIR)/puzzledb)
$(if $2,$(call $1_link,puzzledb,$(COMPLETIONDIR)/puzzledb-mpi))
$(call $1_copy,644,README.md,$(DOCDIR)/README.md)
$(call $1_tree,.,docs,$(DOCDIR))
$(call $1_tree,.,datasets,$(DATADIR))
$(call $1_tree,include,puzzledb,$(INCLUDEDIR))
endef

BLANKS := PREFIX LIBDIR INCLUDEDIR DATADIR DOCDIR EXTENSIONDIR VERSION CORE_LIBS
staged  = "$(DESTDIR)$1"

install_copy = install -D -m $1 $2 $(call staged,$3)
install_link = ln -sf $1 $(call staged,$2)
install_fill = $(call install_copy,644,$1,$2) && \
               sed -i $(foreach name,$(BLANKS),-e "s|@$(name)@|$(subst &,\&,$($(name)))|g") $(call staged,$2)
install_tree = (cd $1 && find $2 -type f) | xargs -d '\n' -I {} install -D -m 644 $1/{} $(call staged,$3/{})

# Only our own files go, and then our own folders if that leaves them empty.
uninstall_copy = rm -f $(call staged,$3)
uninstall_link = rm -f $(call staged,$2)
uninstall_fill = rm -f $(call staged,$2)
uninstall_tree = (cd $1 && find $2 -type f) | xargs -d '\n' -I {} rm -f $(call staged,$3/{}); \
                 (cd $1 && find $2 -depth -type d) | xargs -d '\n' -I {} $(call remove_if_empty,$3/{})
remove_if_empty = rmdir $(call staged,$1) 2>/dev/null || true

# The dynamic linker finds a library in /usr/local/lib only through its cache.
refresh_libraries = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || $(LDCONFIG) || true)
LDCONFIG ?= ldconfig

WITH_MPI := $(wildcard $(BUILD)/puzzledb-mpi)$(filter mpi,$(MAKECMDGOALS))

.PHONY: install uninstall dist
install: all $(if $(WITH_MPI),$(BUILD)/puzzledb-mpi)
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX is '$(PREFIX)'; give a full path, such as $(HOME)/.local))
	$(call installed_files,install,$(WITH_MPI))
	$(refresh_libraries)

uninstall:
	$(call installed_files,uninstall,with-mpi)
	$(foreach name,EXTENSIONDIR DATADIR DOCDIR,$(call remove_if_empty,$($(name)));)
	$(refresh_libraries)

DIST       := puzzledb-$(VERSION)
DIST_FILES := Makefile README.md src include schema migrations tests datasets docs .make .ci \
              .clang-format .clang-tidy .flake8 .gitignore

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST).tar.gz --transform 's|^|$(DIST)/|S' --sort=name --owner=0 --group=0 \
	    --numeric-owner --mode=a+rX,go-w --exclude=__pycache__ $(DIST_FILES)
