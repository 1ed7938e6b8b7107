/* A number of twice the precision, and two of those, as the tables hold them. The includer defines Real. */
typedef struct {
    Real high, low;
} Pair;

typedef struct {
    Pair first, second;
} Row;
