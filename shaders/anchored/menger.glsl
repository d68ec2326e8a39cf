// The Menger sponge to any depth. `p` is measured from the eye, about which src/field/dive.cpp
// gives a block of eight cubes for each level. A point is folded in the smallest block that holds
// it, so its coordinates stay near 1 and its cost is the same at every level.

const float kLog3Of2 = 0.63092975;
// The finest holes are 3 to the minus this, times their distance from the eye.
const float kDetail = 6.0;
const float kNearest = 1e-3;

struct Block {
  vec3 middle;
  int sponges;  // A bit for each cube that is not empty.
  float side;   // Of a cube.
  float hue;    // Of its level.
};

int lastBlock() { return int(parameterTable(0).x); }

Block blockAt(int index) {
  vec4 place = parameterTable(1 + 2 * index);
  vec4 size = parameterTable(2 + 2 * index);
  return Block(place.xyz, int(place.w), size.x, size.y);
}

// In levels above the side of the first block's cubes.
float scaleAt(vec3 p) { return kLog3Of2 * log2(max(length(p), kNearest) / blockAt(0).side); }
int blockFor(float scale) { return clamp(int(ceil(scale + 2.0 * kLog3Of2)), 0, lastBlock()); }

int cubeAt(Block block, vec3 p) {
  ivec3 beyond = ivec3(greaterThan(p, block.middle));
  return beyond.x | beyond.y << 1 | beyond.z << 2;
}

bool isSponge(Block block, int cube) { return (block.sponges >> cube & 1) != 0; }

// From -1 to 1.
vec3 inCube(Block block, int cube, vec3 p) {
  vec3 corner = vec3(ivec3(cube, cube >> 1, cube >> 2) & 1) * 2.0 - 1.0;
  return (p - block.middle) * (2.0 / block.side) - corner;
}

// The last fold fades in, so that no hole appears at once.
float sponge(vec3 q, float folds) {
  float size = 1.0;
  for (int i = int(folds); i > 0; --i, size *= 1.0 / 3.0) q = mengerFold(q);
  return size * mix(box(q, vec3(1.0)), box(mengerFold(q), vec3(1.0)) / 3.0, fract(folds));
}

float distanceIn(Block block, vec3 p, float folds) {
  int own = cubeAt(block, p);
  // A sponge's neighbours are its mirror images, and so no nearer than itself.
  int cubes = isSponge(block, own) ? 1 : 8;
  float nearest = 1e20;
  for (int step = 0; step < cubes; ++step) {
    vec3 q = inCube(block, own ^ step, p);
    if (isSponge(block, own ^ step) && box(q, vec3(1.0)) < nearest) {
      nearest = min(nearest, sponge(q, folds));
    }
  }
  return nearest * 0.5 * block.side;
}

float field(vec3 p) {
  float scale = scaleAt(p);
  float distance;
  for (int index = blockFor(scale); index <= lastBlock(); ++index) {
    Block block = blockAt(index);
    distance = distanceIn(block, p, clamp(float(index) - scale + kDetail, 0.0, 12.0));
    // Nothing outside the block is nearer than this.
    if (distance <= 0.25 * block.side) break;
  }
  return distance;
}

void fractal() {}

// The walls of each level's holes have a colour, which fades as they come to fill the view.
void material(inout Surface surface) {
  vec3 p = surface.position;
  Block block = blockAt(blockFor(scaleAt(p)));
  int cube = cubeAt(block, p);
  vec3 q = inCube(block, cube, p);
  float width = block.side / 3.0;
  float hueStep = parameterTable(0).y;
  if (!isSponge(block, cube)) return;
  for (float hue = block.hue; width > surface.pixelSize; hue += hueStep, width /= 3.0) {
    vec3 sorted = sortedDown(abs(q));
    if (sorted.x > 1.0) return;
    if (sorted.y < 1.0 / 3.0) {
      float share =
          smoothstep(1.3, 0.4, width / length(p)) * smoothstep(1.0, 5.0, width / surface.pixelSize);
      surface.color *= mix(vec3(1.0), 1.2 * rainbowPalette(hue), 0.9 * share);
      return;
    }
    q = mengerFold(q);
  }
}
