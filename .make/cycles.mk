# `make check-cycles` fails if object files call each other in a cycle, which includes alone do not
# show where several files share a header. A table of functions (a data symbol) may be named by the
# functions in it.

.PHONY: check-cycles
check-cycles: $(OBJECTS)
	@nm -A $^ | awk '{ sub(/:.*/, "", $$1) } \
	    $$2 == "T" { owner[$$3] = $$1 } $$2 == "U" { user[++n] = $$1; symbol[n] = $$3 } \
	    END { for (i = 1; i <= n; i++) if (symbol[i] in owner) print user[i], owner[symbol[i]] }' \
	    | tsort >/dev/null
