# For OpenBench, which runs `make EXE=NAME`. Everything else needs only Cargo.

EXE ?= khanjar
ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# EVALFILE takes the place of the file in nets/ whose game its header names. A general network names none.
.PHONY: engine
engine:
ifdef EVALFILE
	game=$$(dd if="$(EVALFILE)" bs=1 skip=24 count=32 | tr -cd 'a-z0-9-'); net=nets/$${game:-general}.net; \
	if [ -f "$$net" ]; then cp "$(EVALFILE)" "$$net"; else echo "error: there is no $$net to replace" >&2; exit 1; fi
endif
	cargo native --locked --target-dir target
	cp target/native/khanjar$(SUFFIX) "$(EXE)$(SUFFIX)"
