// What is in scope in every post effect. `uv` runs from 0 to 1, from the top left.
#include "light/display.glsl"
#include "prelude.glsl"

vec2 hostResolution();
float hostAspect();
float hostDeltaTime();
ivec2 hostPixel();
int hostLevel();
bool hostHasHistory();
int hostColorCount();

vec2 resolution = hostResolution();  // Of what is being written.
float aspect = hostAspect();         // The picture's width over its height.
float deltaTime = hostDeltaTime();   // Seconds since the last frame.
ivec2 pixel = hostPixel();
int level = hostLevel();  // In the pyramid; 0 in `effect`.
bool hasHistory = hostHasHistory();
int colorCount = hostColorCount();

// The picture so far, in linear light: at this pixel, filtered, and unfiltered.
vec4 source();
vec4 source(vec2 uv);
vec4 sourceTexel(vec2 uv);

// What this effect returned in the last frame, or zeros.
vec4 history(vec2 uv);

// The next smaller level of the pyramid, or zeros.
vec4 coarser(vec2 uv);

// What the effect's `vec4 bakeMap(vec2 uv)` gives at this pixel. That must change smoothly over the
// parameter `size`, as a large picture gets it at only some pixels, and interpolated between them.
vec4 bakedMap();

// In metres along the view; 1e30 for the sky.
float depth(vec2 uv);

// X is right, Y is up and Z is towards the camera; zero for the sky.
vec3 normal(vec2 uv);

// One of the effect's `colors`. The index wraps.
vec3 colorAt(int index);

// Thresholds spread evenly from 0 to 1, in a tile of 64 by 64 in which neighbours differ.
float blueNoise(ivec2 pixel);

// A place in heights of the picture from its middle, with Y up, and back.
vec2 placeOf(vec2 uv) { return (uv - 0.5) * vec2(aspect, -1.0); }
vec2 uvStep(vec2 heights) { return heights * vec2(1.0 / aspect, -1.0); }
vec2 uvOf(vec2 place) { return uvStep(place) + 0.5; }
