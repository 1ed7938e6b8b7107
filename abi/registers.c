/* Classifies values, and gives out the registers for arguments. */
#include "abi/registers.h"

Eightbytes eightbytes_of_size(int64_t size)
{
    int64_t count = (size + EIGHTBYTE - 1) / EIGHTBYTE;
    return (Eightbytes){.count = count > MOST_EIGHTBYTES ? 0 : (int)count};
}

void classify_field(Eightbytes *value, int64_t offset, int64_t size, RegisterClass class)
{
    for (int64_t i = offset / EIGHTBYTE; size > 0 && i < value->count && i * EIGHTBYTE < offset + size; i++)
        if (class > value->classes[i])
            value->classes[i] = class;
}

bool take_registers(Registers *taken, Eightbytes argument)
{
    Registers after = *taken;
    for (int i = 0; i < argument.count; i++) {
        after.integers += argument.classes[i] == REGISTER_INTEGER;
        after.vectors += argument.classes[i] == REGISTER_VECTOR;
    }
    if (after.integers > INTEGER_REGISTERS || after.vectors > VECTOR_REGISTERS)
        return false;
    *taken = after;
    return true;
}
