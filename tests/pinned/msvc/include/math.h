/* Stands in for Microsoft's header: see ../check.sh. */
#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite(value) __builtin_isfinite(value)
#define isinf(value) __builtin_isinf(value)

double copysign(double, double);
float copysignf(float, float);
double fabs(double);
float fabsf(float);
double floor(double);
double fmod(double, double);
double sqrt(double);
float sqrtf(float);
