#include "service/sim/core/ballistics.h"

#define AIR_DENSITY 1.225       /* kg/m³ */
#define SPEED_OF_SOUND 340.29   /* m/s */
#define STANDARD_DENSITY 703.07 /* The standard projectile's 1 lb/in², in kg/m². */
#define EIGHTH_OF_PI 0.39269908169872414

typedef struct {
    double mach, drag_coefficient;
} drag_point;

/* Points of the standard tables, as py-ballisticcalc lists them. */
static const drag_point g1[] = {
    {0, 0.2629},    {0.2, 0.2344}, {0.3, 0.2214},  {0.4, 0.2104}, {0.5, 0.2032},  {0.55, 0.2020},
    {0.6, 0.2034},  {0.7, 0.2165}, {0.75, 0.2313}, {0.8, 0.2546}, {0.85, 0.2901}, {0.9, 0.3415},
    {0.95, 0.4084}, {1, 0.4805},   {1.05, 0.5427}, {1.1, 0.5883}, {1.15, 0.6191}, {1.2, 0.6393},
    {1.25, 0.6518}, {1.3, 0.6589}, {1.4, 0.6625},  {1.5, 0.6573}, {1.6, 0.6474},  {1.8, 0.6210},
    {2, 0.5934},    {2.2, 0.5685}, {2.4, 0.5481},  {2.6, 0.5325}, {2.8, 0.5211},  {3, 0.5133},
    {3.4, 0.5054},  {4, 0.5006},   {5, 0.4988},
};
static const drag_point g7[] = {
    {0, 0.1198},     {0.6, 0.1194},   {0.7, 0.1202},   {0.75, 0.1215},  {0.8, 0.1242},
    {0.85, 0.1306},  {0.875, 0.1368}, {0.9, 0.1464},   {0.925, 0.1660}, {0.95, 0.2054},
    {0.975, 0.2993}, {1, 0.3803},     {1.025, 0.4015}, {1.05, 0.4043},  {1.1, 0.4014},
    {1.15, 0.3955},  {1.2, 0.3884},   {1.3, 0.3732},   {1.4, 0.3580},   {1.5, 0.3440},
    {1.6, 0.3315},   {1.7, 0.3209},   {1.8, 0.3117},   {1.9, 0.3042},   {2, 0.2980},
    {2.2, 0.2864},   {2.5, 0.2697},   {3, 0.2424},     {3.5, 0.2154},   {4, 0.1935},
    {4.4, 0.1793},   {5, 0.1618},
};

/* Beyond the last point the curve is level. */
static double interpolate(const drag_point *curve, size_t count, double mach)
{
    if (mach >= curve[count - 1].mach)
        return curve[count - 1].drag_coefficient;
    while (curve[1].mach < mach)
        curve++;
    const double share = (mach - curve[0].mach) / (curve[1].mach - curve[0].mach);
    return curve[0].drag_coefficient +
           share * (curve[1].drag_coefficient - curve[0].drag_coefficient);
}

double ballistics_drag(const msg_ballistics *bullet, double airspeed)
{
    const double mach = airspeed / SPEED_OF_SOUND;
    const double standard = bullet->model == DRAG_MODEL_G1
                                ? interpolate(g1, sizeof g1 / sizeof *g1, mach)
                                : interpolate(g7, sizeof g7 / sizeof *g7, mach);
    return EIGHTH_OF_PI * AIR_DENSITY * airspeed * standard /
           (STANDARD_DENSITY * bullet->coefficient);
}
