/* The text of one group in namelist input, and the names that it may use. Private to the bridge. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct NamelistName {
    struct NamelistName *next;
    const char *path; /* as "x%parent%a" */
    int rank;
    bool is_parent;
} NamelistName;

typedef struct {
    const char *group;
    size_t group_length;
    FILE *body; /* gets the group without comments, as one record */
    bool has_begun, has_ended;
    char quote; /* of the string that is open */
} GroupScan;

void situ_scan_namelist_record(GroupScan *scan, const char *record, size_t length);

/* Copies a group, and names in each designator every parent component on its way. Subscripts that follow a section
 * become triplets. */
void situ_spell_out_designators(FILE *out, const char *text, size_t length, const NamelistName *names);
