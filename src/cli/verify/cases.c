/* Each feature appears in a case of its own or with few others, so that a failure points at its
   cause. Sizes are odd, and most windows straddle the origin, where signs change. */
#include "cli/verify/cases.h"

// clang-format off
#define SMALL {-19, -11, 53, 37}
#define ERODED "erosion=0.8 erosion-scale=128 erosion-levels=1 "
#define DRAINED "spacing=64 rivers=0.8 river-width=8 lakes=1 "

static const Case cases[] = {
    {"fbm", "spacing=8 octaves=6 contours=50", {-130, -3, 277, 41}},
    {"lesson", "preset=lesson", SMALL},
    {"chain", "preset=lesson octaves=6 warp=1 warp-levels=3 ridge=squared contours=0.01", SMALL},
    {"nested", "spacing=31 warp=0.9 warp-levels=4 warp-mode=nested ridge=abs ramp=alien", SMALL},
    {"bump", "spacing=20 bump=50,-30,400,1.5 warp=0.3 ramp=spring material=clay", SMALL},
    {"simplex", "noise=simplex fractal=ridged lacunarity=2.3 spacing=24 warp=0.4 ramp=winter",
     SMALL},
    {"value", "noise=value fractal=billow lacunarity=1.5 gain=0.7 spacing=40 ramp=desert "
              "material=copper", SMALL},
    {"cellular", "noise=cellular fractal=hybrid lacunarity=4 octaves=4 spacing=50 warp=0.5 "
                 "ramp=autumn material=jade", SMALL},
    {"hetero", "fractal=hetero spacing=30 base=-400 ramp=summer material=chalk look=plain "
               "light=100,20 normal-green=down", SMALL},
    {"diamond-square", "source=diamond-square scale=64 spacing=1 octaves=6 height=30 ramp=gray",
     SMALL},
    {"midpoint", "source=midpoint spacing=13 octaves=7 roughness=0.6", SMALL},
    {"warped-grid", "source=diamond-square spacing=21 octaves=6 warp=0.8 ridge=abs", SMALL},
    {"seamless", "seamless=true size=45x31 extent=5000 scale=1500 warp=0.7 warp-levels=2 "
                 "bump=100,200,900,-0.8", SMALL},
    {"seamless-simplex", "seamless=true size=40x30 noise=simplex octaves=5", SMALL},
    {"seamless-grid", "seamless=true size=32 source=midpoint octaves=4 warp=0.4", SMALL},
    {"far-simplex", "noise=simplex origin=1e9,-1e9 spacing=9 octaves=6", SMALL},
    {"far-cellular", "noise=cellular fractal=ridged origin=-1e9,1e9 spacing=9 octaves=6", SMALL},
    {"far-grid", "source=diamond-square origin=1e9,-1e9 spacing=5 octaves=8", SMALL},
    {"seamless-value", "seamless=true size=40x30 noise=value octaves=5", SMALL},
    {"seamless-cellular", "seamless=true size=40x30 noise=cellular octaves=4", SMALL},
    {"seamless-diamonds", "seamless=true size=45x31 source=diamond-square octaves=4", SMALL},
    {"fine-warp", "origin=-1e9,1e9 spacing=3 warp=0.6 warp-levels=3 fractal=hybrid", SMALL},
    {"far-origin", "origin=1e9,-1e9 spacing=0.3 scale=20 height=10 warp=0.6 seed=4294967295",
     SMALL},
    {"turned", "origin=-1e9,1e9 spacing=30 stretch=3 rotation=37 warp=0.6 bump=-1e9,1e9,700,1", SMALL},
    {"turned-stamp", "seamless=true size=48x40 frame=5000,900,4500,3000 rotation=-115 island=0.4 "
                     "source=file input=@sketch detail=80", {-2, -2, 53, 37}},
    {"seamless-turned", "seamless=true size=45x31 rotation=90 stretch=2 warp=0.5", SMALL},
    {"strata", "origin=1e9,3e8 spacing=20 terraces=60 terrace-dip=9 terrace-unevenness=0.8", SMALL},
    {"island-fade", "size=48x32 island=0.9 island-mode=fade base=200", {-2, -2, 53, 37}},
    {"island", "size=48x32 island=0.6 base=200 sea-level=15 snow-line=300 contours=40",
     {-2, -2, 53, 37}},
    {"mask-terraces", "size=48x32 mask=@sketch terraces=45 ramp=@sample material=@sample "
                      "range=-100,150 display-range=-200,300", {-2, -2, 53, 37}},
    {"sketch", "source=file input=@sketch size=50 detail=60 warp=0.2", {-2, -2, 53, 37}},
    {"survey", "source=file input=@survey input-scale=0.3048", {-3, -3, 43, 35}},
    {"volcano", "source=volcano size=48x32 warp=0.2 detail=40 octaves=3", {-2, -2, 53, 37}},
    {"volcano-erosion", ERODED "source=volcano size=48x32 spacing=64 height=400", {-2, -2, 53, 37}},
    {"caldera", "source=volcano seamless=true size=40x30 origin=1e9,-1e9 warp=0.5 "
                "volcano-crater=0.4 volcano-crater-depth=0.6", SMALL},
    {"crater", "source=crater size=48x32 crater-age=0.2", {-2, -2, 53, 37}},
    {"craters", "source=craters origin=1e9,-1e9 spacing=40 scale=400 height=120 crater-sizes=4",
     SMALL},
    {"dunes", "source=dunes seamless=true size=45x31 extent=1500 scale=250 height=30 warp=0.3 "
              "dune-wind=200 dune-cover=0.5 dune-levels=2", SMALL},
    {"enlarged-levels", "source=file input=@painting size=101 mask=@sketch", {60, 45, 53, 37}},
    {"enlarged-survey", "source=file input=@coast spacing=13", {45, 40, 53, 37}},
    {"shrunk", "source=file input=@survey size=14 warp=0.1 scale=300", {-2, -2, 19, 15}},
    {"shrunk-seamless", "source=file input=@sketch mask=@painting seamless=true size=9x19",
     {-2, -2, 19, 25}},
    {"catmull-rom", "source=file input=@sketch size=50 resampling=catmull-rom", {-2, -2, 53, 37}},
    {"fields", "spacing=20 octaves=3 [a] type=shape polygon=-300,-150;400,-60;90,90;500,450;-200,300 "
               "feather=150 roughen=60 [b] type=noise scale=400 octaves=3 [c] type=image file=@sketch "
               "rectangle=-200,0,700,400 rotation=25 [d] type=formula "
               "value=mix(abs(a-b),max(b,c)/2,above(height,0,200))+clamp(min(a,c)*3,0.1,below(b,a,0.4))",
     SMALL},
    {"lands", "origin=1e9,-1e9 spacing=20 octaves=3 fit=0,900 sea-share=0.3 [a] type=land octaves=4 "
              "line=1e9,-1e9;1000000400,-999999900;1000000500,-999999600 width=200 ramp=desert "
              "[b] type=land source=volcano blend=add circle=1e9,-999999700,250 where=1-a "
              "[c] type=land blend=min stage=after octaves=2 where=above(height,300,200)", SMALL},
    {"works", ERODED "seamless=true size=60x50 spacing=20 scale=600 height=150 octaves=3 [a] type=pad "
              "circle=100,100,120 [b] type=road line=-300,-100;100,100;500,50;300,400 width=50 "
              "[c] type=road line=500,50;700,-150 width=40 grade=0.2", SMALL},
    {"pads-by-a-road", "spacing=10 scale=600 height=150 octaves=3 [a] type=pad circle=0,0,60 level=-90 "
                       "[b] type=pad rectangle=120,90,150,80 roughen=20 [c] type=road width=30 "
                       "line=-200,130;60,120;330,-40", SMALL},
    {"regions", ERODED "spacing=16 base=300 height=200 [mesas] type=land preset=mesa scale=400 "
                "circle=400,100,100 feather=200 [park] type=land blend=keep erosion=0 "
                "circle=-100,0,80", SMALL},
    {"eroded-stamps", ERODED "erosion-levels=2 spacing=16 [cone] type=land source=volcano blend=add "
                      "height=150 circle=300,200,200 [pit] type=land source=crater blend=add "
                      "height=40 circle=-150,0,90 stage=after", SMALL},
    {"sea-floor", ERODED "erosion-levels=2 spacing=32 scale=1500 base=-40 height=300 drainage=frame size=64 "
                  "[patches] type=noise scale=2500 octaves=1 [over] type=land where=above(patches,0.5,0.1) "
                  "scale=900 height=200 rotation=20", SMALL},
    {"glaciers", ERODED "erosion-levels=2 spacing=16 erosion-glacial=1 sea-rise=150", SMALL},
    {"coast", "spacing=16 scale=300 height=80 [seaside] type=coast scale=200", SMALL},
    {"scatter", "spacing=8 octaves=4 scale=400 height=90 [pines] type=scatter distance=9 "
                "where=below(slope,25,15)", SMALL},
    {"one-texel", "spacing=8 octaves=6 contours=50", {7, -9, 1, 1}},
    {"wide", "preset=lesson", {-500, 2, 1031, 3}},
    {"tall", "preset=lesson", {2, -250, 3, 523}},
    {"erosion", ERODED "erosion-levels=2 spacing=16 fractal=ridged warp=0.3", SMALL},
    {"erosion-seamless", ERODED "seamless=true size=40x32 spacing=24 source=diamond-square "
                         "scale=512 octaves=5 height=300 terraces=60 origin=-1e8,1e8", SMALL},
    {"erosion-strata", ERODED "spacing=40 origin=1e9,0 terraces=90 terrace-dip=6 terrace-unevenness=0.7", SMALL},
    {"rivers", ERODED DRAINED "drainage=world province=6144 erosion-levels=2 base=700", SMALL},
    {"rivers-to-the-sea", ERODED DRAINED "drainage=frame size=48x32 island=1 base=300 height=200",
     {-2, -2, 53, 37}},
    {"deltas-and-islands", "seed=3 scale=6000 octaves=6 warp=0.3 base=200 height=1000 erosion=0.6 "
     "erosion-scale=256 erosion-levels=0 drainage=world province=24576 lakes=0.6 deltas=1 "
     "spacing=100 [cliffs] type=coast", {7, -9, 19, 147}},
    {"drawn-water", ERODED DRAINED "drainage=frame size=48x32 base=700 [stream] type=river line=40,60;400,300;700,200 "
     "[mere] type=lake circle=400,300,150 roughen=60", SMALL},
    {"rivers-seamless", ERODED DRAINED "drainage=frame seamless=true size=45x31 base=700 "
                        "origin=1e9,-1e9", SMALL},
    {"materials", "spacing=24 base=150 [grass] type=material [rock] type=material color=120,112,104 "
                  "where=above(slope,38,6)+curvature*9 [sand] type=material like=scree "
                  "where=below(shore,40,20)*(1-rock) [moss] type=material color=60,90,50 "
                  "where=mix(northness,abs(look_ledge),grass) [wet] type=material where=water/9",
     SMALL},
    {"materials-eroded", ERODED "seamless=true size=40x32 spacing=24 measure-distance=17 [soil] "
                         "type=material [silt] type=material like=woods "
                         "where=flow+deposit/4-wear/90+slope/99", SMALL},
    {"continents", "spacing=90 origin=1e9,-1e9 base=-200 height=40 [masses] type=continents scale=3000 "
                   "octaves=5 [ground] type=land where=masses base=200 height=90", SMALL},
    {"continents-drained", ERODED DRAINED "drainage=world base=-200 height=40 [masses] type=continents "
                           "scale=6200 octaves=4 [ground] type=land where=masses base=200 height=90", SMALL},
    {"erosion-survey", ERODED "source=file input=@survey erosion-angle=20 erosion-sediment=1",
     {-3, -3, 43, 35}},
};
// clang-format on

const Case *case_at(size_t index) {
    return index < sizeof cases / sizeof *cases ? &cases[index] : NULL;
}
