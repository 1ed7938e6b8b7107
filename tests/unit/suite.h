/* Each NAME_test.c is a program of its own: it defines this function, and main.c runs the result. */
#pragma once

#include <check.h>

Suite *test_suite(void);
