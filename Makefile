# make               build/bin/situ and its runtime; installs nothing (V=1 shows the commands)
# make deps          install the Debian packages that are missing; other goals may follow
# make demo          compile and run an example
# make cluster       run the example with MPI, OpenMP and netCDF on two ranks
# make test          run the tests (TESTS=path narrows them)
# make lint          check format and style
# make conformance   run the conformance suite on any compiler (FC=gfortran)
# make census        count the statements that run without a needless temporary (FC too)
# make bench         compare speed and memory with other compilers (BENCH=options)
# make stress        compare random array programs with an oracle (SEEDS=1-100 FFLAGS=-O3)
# make fuzz          fuzz the readers under sanitizers (FUZZ_SECONDS=1200 for each of FUZZ_TARGETS)
# make install       PREFIX=/usr/local, DESTDIR=
# make deb           a Debian package, in $(BUILD)

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# LLVM may not exist yet, so the other goals go to a second make that starts after the packages are in.
LATER_GOALS = $(filter-out deps,$(MAKECMDGOALS))
.NOTPARALLEL:
.PHONY: deps $(LATER_GOALS)
deps:
	@packaging/install-dependencies
$(LATER_GOALS): deps
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) $@

else

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
LLVM_CONFIG ?= $(or $(lastword $(shell ls -v /usr/bin/llvm-config-[0-9]* 2>/dev/null)),llvm-config)
LLVM_CONFIG := $(LLVM_CONFIG)
# A static LLVM starts sooner. Whoever sets CFLAGS, to develop or to package, gets the shared one, which links faster.
LLVM_LINK ?= $(if $(filter file,$(origin CFLAGS)),static,shared)

SITU = $(BUILD)/bin/situ
RUNTIME = $(BUILD)/lib/libsitu.a
SYSTEM_LIBRARIES = $(BUILD)/lib/libsitu_system.a
# For tools that go by the name of the compiler, or of its library.
ALIAS = $(BUILD)/bin/situ-gfortran
LIBRARY_ALIAS = $(BUILD)/lib/situ/libgfortran.so
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -I. -I$(BUILD)
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra -Werror $(CPPFLAGS) $(CFLAGS) -MMD -MP

# Put before a command, $(call step,CC) shows a short line in its place.
SILENT = $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V))$(SILENT),,@printf '  %-6s %s\n' $1 $(@:$(BUILD)/%=%) && )

LLVM_INCLUDE = -isystem $(shell $(LLVM_CONFIG) --includedir)
LLVM_LIBS_shared = $(shell $(LLVM_CONFIG) --link-shared --ldflags --libs)
LLVM_LIBS_static = -no-pie -Wl,--gc-sections -Wl,--as-needed \
    $(shell $(LLVM_CONFIG) --link-static --ldflags --libs --system-libs native passes irreader) -l:libstdc++.a
# isl comes first: the shared LLVM exports a copy of its own, of another version than the headers.
LIBS = -lisl -lz -lmpc -lmpfr $(LLVM_LIBS_$(LLVM_LINK)) -lm -pthread

SYNTAX = $(BUILD)/frontend/syntax
SOURCES := $(sort $(shell find support abi frontend ir lower driver -name '*.c'))
RUNTIME_SOURCES := $(sort $(shell find runtime -name '*.c' ! -name make_tables.c))
UNIT_SOURCES := $(wildcard tests/unit/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(SYNTAX)/grammar.o $(SYNTAX)/scanner.o
RUNTIME_OBJECTS = $(RUNTIME_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/runtime/maths/tables.o
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(UNIT_SOURCES)))
FUZZ_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c))
PUBLIC_HEADERS = $(patsubst runtime/include/%,$(BUILD)/include/situ/%,$(wildcard runtime/include/*.h)) $(OMP_LIB)
OMP_LIB = $(BUILD)/include/situ/omp_lib.h

.PHONY: all check-llvm unit-tests demo cluster test conformance census bench stress fuzz fuzzers
.PHONY: lint lint-format lint-python lint-layout lint-tidy install deb clean
.DELETE_ON_ERROR:
.SECONDARY: $(UNIT_SOURCES:%.c=$(BUILD)/%.o) $(FUZZ_OBJECTS)

all: $(SITU) $(ALIAS) $(RUNTIME) $(SYSTEM_LIBRARIES) $(LIBRARY_ALIAS) $(PUBLIC_HEADERS)
unit-tests: $(UNIT_TESTS)

$(SITU): $(OBJECTS)
	@mkdir -p $(@D)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(RUNTIME): $(RUNTIME_OBJECTS)
$(BUILD)/libcompiler.a: $(filter-out %/driver/main.o,$(OBJECTS))
$(RUNTIME) $(BUILD)/libcompiler.a:
	@mkdir -p $(@D)
	$(call step,AR)rm -f $@ && $(AR) qcs $@ $^

$(ALIAS): | $(SITU)
	$(call step,LN)ln -sf situ $@

$(SYSTEM_LIBRARIES): driver/libsitu_system.ld
$(LIBRARY_ALIAS): driver/libgfortran.ld
$(OMP_LIB): driver/omp_lib.inc
$(SYSTEM_LIBRARIES) $(LIBRARY_ALIAS) $(OMP_LIB):
	$(call step,COPY)install -D -m 644 $< $@

$(BUILD)/include/situ/%.h: runtime/include/%.h
	$(call step,COPY)install -D -m 644 $< $@

$(filter $(BUILD)/lower/%,$(OBJECTS)): | check-llvm
check-llvm:
	@[ "$$($(LLVM_CONFIG) --version | cut -d . -f 1)" -ge 19 ] 2>/dev/null || \
	    { echo "situ needs LLVM 19 or newer: run 'make deps', or set LLVM_CONFIG" >&2; exit 1; }

$(BUILD)/lower/%.o: COMPILE += $(LLVM_INCLUDE)
# Compiled programs link the runtime, so it is optimised and free of sanitizers however the compiler is built.
$(BUILD)/runtime/%.o: override CFLAGS = -O2 -g -fPIC -ffunction-sections -fdata-sections
$(BUILD)/runtime/maths/%.o: COMPILE += -ffp-contract=off
$(BUILD)/%.o: %.c | $(SYNTAX)/grammar.h
	@mkdir -p $(@D)
	$(call step,CC)$(COMPILE) -c $< -o $@

$(BUILD)/runtime/maths/tables.o: runtime/maths/make_tables.c runtime/maths/tables.h
	@mkdir -p $(@D)
	$(call step,GEN)$(CC) $(LANGUAGE) -Wall -Wextra -Werror $< -lquadmath -lm -o $(@D)/make_tables && \
	    $(@D)/make_tables > $(@D)/tables.c && $(COMPILE) -c $(@D)/tables.c -o $@

$(SYNTAX)/%.o: $(SYNTAX)/%.c | $(SYNTAX)/grammar.h
	$(call step,CC)$(COMPILE) -Wno-unused-parameter -Wno-unused-function -c $< -o $@

$(SYNTAX)/grammar.c $(SYNTAX)/grammar.h &: frontend/syntax/grammar.y
	@mkdir -p $(@D)
	$(call step,BISON)bison -Wall -Werror --defines=$(SYNTAX)/grammar.h -o $(SYNTAX)/grammar.c $<

$(SYNTAX)/scanner.c: frontend/syntax/scanner.l
	@mkdir -p $(@D)
	$(call step,FLEX)flex -o $@ $<

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/tests/unit/main.o $(BUILD)/libcompiler.a $(RUNTIME) \
    $(SYSTEM_LIBRARIES)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(LIBS) $(shell pkg-config --libs check) -o $@

demo: all
	$(SITU) -O3 -march=native --explain -J $(BUILD) examples/heat.f90 -o $(BUILD)/heat
	$(BUILD)/heat

cluster: all
	MPICH_FC=$(abspath $(SITU)) mpifort.mpich -O3 -march=native -fopenmp examples/cluster.f90 -I/usr/include -lnetcdff \
	    -o $(BUILD)/cluster
	cd $(BUILD) && OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive mpiexec.mpich -hosts 127.0.0.1 -n 2 ./cluster

test: all unit-tests
	tests/run.py --build $(BUILD) --llvm-config $(LLVM_CONFIG) $(TESTS)

# FC is situ unless it is given: make's own default, f77, does not count.
TESTED_FC = $(if $(filter default,$(origin FC)),$(SITU),$(FC))
conformance stress: $(if $(filter default,$(origin FC)),all)
conformance:
	tests/conformance.py --fc '$(TESTED_FC) $(FFLAGS)'

bench: all
	tests/bench/bench.py --situ $(SITU) --output $(BUILD)/bench $(BENCH)

# Without FFLAGS, situ gets other flags for each seed.
SEEDS ?= 1-100
stress:
	cd tests && python3 -m stress --seeds $(SEEDS) --keep $(abspath $(BUILD))/stress \
	    --fc '$(if $(filter default,$(origin FC)),$(abspath $(SITU)),$(FC)) $(FFLAGS)' \
	    $(if $(FFLAGS)$(filter-out default,$(origin FC)),,--vary)

# The fuzzers are built by a second make, with clang, from the stages that come before the passes.
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_SECONDS ?= 1200
FUZZ_TARGETS ?= fortran sir mod gfortran
# Unlike gcc, older versions of clang do not define the macro that tells the arenas to poison their free space.
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D__SANITIZE_ADDRESS__
fuzzers:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/%_fuzzer)
fuzz: all fuzzers
	tests/fuzz/run $(SITU) $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/%_fuzzer: $(BUILD)/tests/fuzz/%_fuzzer.o $(BUILD)/tests/fuzz/harness.o \
    $(filter-out $(addprefix $(BUILD)/,driver/% lower/% ir/passes/% ir/explain/%),$(OBJECTS))
	$(call step,LINK)$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ -lisl -lz -lmpc -lmpfr -lm -o $@

census: $(if $(filter default,$(origin FC)),all)
	tests/census/census.py --fc '$(TESTED_FC) -O3 -march=native $(FFLAGS)' --cases tests/census/*.toml

C_FILES = $(shell find support abi frontend ir lower driver runtime tests/unit tests/fuzz -name '*.[ch]')
lint: lint-format lint-python lint-layout lint-tidy
lint-layout: all
	tests/layout.py $(BUILD)
lint-format:
	clang-format --dry-run --Werror $(C_FILES)
lint-python:
	flake8 tests examples
	mypy
lint-tidy: $(SYNTAX)/grammar.h
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(shell nproc) -I{} clang-tidy --quiet {} -- \
	    $(LANGUAGE) $(LLVM_INCLUDE) -fno-caret-diagnostics

install: all
	install -D -s -m 755 $(SITU) '$(DESTDIR)$(PREFIX)/bin/situ'
	ln -sf situ '$(DESTDIR)$(PREFIX)/bin/situ-gfortran'
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/lib/situ' $(LIBRARY_ALIAS)
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/lib' $(RUNTIME) $(SYSTEM_LIBRARIES)
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include/situ' $(PUBLIC_HEADERS)
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/man/man1' docs/situ.1

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/debian/situ
	packaging/build-deb $(BUILD)/deb $(BUILD)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(RUNTIME_OBJECTS:.o=.d) $(UNIT_SOURCES:%.c=$(BUILD)/%.d) $(FUZZ_OBJECTS:.o=.d)

endif
