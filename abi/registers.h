/* Which registers carry an argument or a result: the x86-64 psABI, 3.2.3. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { EIGHTBYTE = 8, MOST_EIGHTBYTES = 2, INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8 };

/* Where fields share an eightbyte, the later class here wins. */
typedef enum { REGISTER_VECTOR, REGISTER_INTEGER } RegisterClass;

typedef struct {
    int count; /* 0 if the value travels in memory */
    RegisterClass classes[MOST_EIGHTBYTES];
} Eightbytes;

/* A value of this size. Each of its fields must then be classified. */
Eightbytes eightbytes_of_size(int64_t size);
void classify_field(Eightbytes *value, int64_t offset, int64_t size, RegisterClass class);

/* How many of each class the arguments so far have taken. */
typedef struct {
    int integers, vectors;
} Registers;

/* Takes all that the argument needs, or none: then the whole of it goes on the stack. */
bool take_registers(Registers *taken, Eightbytes argument);
