/* What the vector forms do with lanes that the algorithms cannot take. The includer defines in_every_lane. */

/* Lanes that are masked off, or far out in a Gaussian, are common, and their results need no algorithm. */
typedef struct {
    Mask lanes;
    Real value;
} Limit;

KERNEL Limit limit_of(const char *name, Real x, Real y)
{
    if (__builtin_strcmp(name, "exp") == 0) {
        Mask vanishes =
            is_below(bits_of(SPREAD(750.0)), bits_of(-x)) & ~is_below(bits_of(SPREAD(__builtin_inf())), bits_of(-x));
        Real tiny = choose(vanishes & is_smaller(x, __builtin_inf()), SPREAD(0x1p-1000), SPREAD(0.0));
        return (Limit){vanishes, tiny * tiny};
    }
    if (__builtin_strncmp(name, "log", 3) == 0)
        return (Limit){is_zero(x), -1.0 / choose(is_zero(x), SPREAD(0.0), SPREAD(1.0))};
    bool is_power = __builtin_strcmp(name, "pow") == 0;
    return (Limit){is_power ? is_equal(bits_of(x), (Bits){0}) & log_fits(y) : (Mask){0}, SPREAD(0.0)};
}

#define LAST_1 x
#define LAST_2 y

/* `otherwise` takes the vectors that have a lane which is neither ordinary nor at a limit. */
#define VECTOR_FORM(form, name, count, otherwise)                                                                      \
    FORM_TARGET Real form(SITU_PARAMETERS_##count(Real))                                                               \
    {                                                                                                                  \
        if (in_every_lane(APPLY(name##_fits, EACH_##count(AS_IS))))                                                    \
            return APPLY(name##_of, EACH_##count(AS_IS));                                                              \
        Limit limit = limit_of(#name, x, LAST_##count);                                                                \
        if (!in_any_lane(limit.lanes))                                                                                 \
            return otherwise(EACH_##count(AS_IS));                                                                     \
        if (in_every_lane(limit.lanes))                                                                                \
            return limit.value;                                                                                        \
        x = choose(limit.lanes, SPREAD(1.0), x);                                                                       \
        return choose(limit.lanes, limit.value, form(EACH_##count(AS_IS)));                                            \
    }
