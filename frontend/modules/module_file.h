/* What the files of this folder share. A module file is a header, the module's interface, and the bodies that it offers
 * for inlining. The last two are Fortran, and are read only when they are needed. */
#pragma once

#include "frontend/modules/library.h"
#include "frontend/semantics/declarations/declarations.h"
#include "support/text.h"

typedef struct {
    size_t offset, size; /* from the end of the header */
    uint64_t checksum;
} Section;

typedef struct {
    const char *name;
    Section text;
    uint64_t version; /* covers all that its code depends on, but not where it stands in its file */
} OfferedBody;

/* A module that a file uses, as it was when the file was written. */
typedef struct {
    const char *name;
    uint64_t version, content; /* 0 for an intrinsic module */
    bool is_passed_on;         /* all its public names are the user's too */
    const char *folder;        /* relative to that of the user's file */
} UsedModule;

typedef struct ModuleFile {
    const char *name, *path;
    uint64_t version; /* covers the interface, and the versions of the modules that it uses */
    uint64_t content; /* covers bodies too, so the file changes when anything that it passes on does */
    bool is_private_by_default;
    bool is_checked_whole;   /* it has shared storage or undeclared variables, which no lookup would find */
    FrontendOptions options; /* those that change what its statements mean, and `code_options` */
    VECTOR(UsedModule) uses;
    StringList names; /* for which it does not simply pass on the meaning that its modules give */
    Section interface;
    VECTOR(OfferedBody) bodies;

    size_t header_size;
    struct GfortranModule *gfortran; /* if gfortran wrote it; then it has only a version and names */
    SourceRange wanted_at;           /* the USE statement that led to it */
} ModuleFile;

typedef struct {
    ModuleLibrary actions;
    StringMap versions; /* name and version -> the module's scope */
    StringList paths;
    StringMap keywords;
    StringMap gfortran_entities; /* defining module and name -> the symbol */
} Library;

static inline Library *library_of(const Sema *sema)
{
    return (Library *)sema->file->library;
}

static inline const char *version_key(Arena *arena, const char *name, uint64_t version)
{
    return arena_format(arena, "%s %llx", name, (unsigned long long)version);
}

/* ---- header.c */

/* Sets `content`. */
const char *print_header(Arena *arena, ModuleFile *file);

/* NULL, or what is wrong: "is damaged". */
const char *parse_header(Arena *arena, FILE *stream, ModuleFile *file);

const char *language_options(Arena *arena, FrontendOptions options);

/* ---- gfortran/ */

bool is_gfortran_file(FILE *stream);
const char *read_gfortran_file(Arena *arena, ModuleFile *file); /* NULL, or what is wrong */
void attach_gfortran_file(Scope *module);

/* ---- excerpts.c */

/* Adds the modules that the text needs to the list. */
const char *interface_text(Arena *arena, const Scope *module, ModuleList *needed);

/* With `sources`, line markers and blanks put each statement where it was. */
const char *procedure_text(Arena *arena, const Procedure *procedure, const SourceManager *sources);

/* ---- read.c and write.c */

const char *folder_of(Arena *arena, const char *path);
const char *module_path_in(Arena *arena, const char *folder, const char *module); /* the folder may be NULL */
const char *body_stamp(Arena *arena, const Procedure *procedure, uint64_t version);
void write_module(Sema *sema, Scope *module);
