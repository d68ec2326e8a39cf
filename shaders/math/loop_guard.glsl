// What the compiler's loop guards call. It defines LIMITS_LOOPS and LOOP_FUEL.

// As in src/shader/loop_status.hpp.
layout(std430) buffer LoopStatus {
  uint canaryLength;
  uint resumed;
  uint cutShort;
  uint dryLoop;
  uint askers;
  uint progressed;
}
status;

// A driver that has reached its limit goes round each loop once. The length comes from memory so
// that the loop is not folded away, and is more than two since a first iteration may be peeled.
bool loopsCutShort() {
#if LIMITS_LOOPS
  uint wanted = status.canaryLength;
  uint count = 0u;
  do {
    ++count;
  } while (count < wanted);
  return count < wanted;
#else
  return false;
#endif
}

bool resuming() { return status.resumed != 0u; }

void askToResume(bool progressed) {
  atomicAdd(status.askers, 1u);
  if (progressed) status.progressed = 1u;
}

void reportCutOff() {
  if (loopsCutShort()) status.cutShort = 1u;
}

int fuelPerCall;
int fuel;
// One more than an index into CompiledShader::loops.
uint culprit;
bool culpritIsCertain;

// Once any invocation has run dry the result is lost, so later ones skip their loops.
void startFuel() {
  fuelPerCall = status.dryLoop == 0u ? LOOP_FUEL : 0;
  fuel = 0;
  culprit = 0u;
  culpritIsCertain = false;
}

void refuel() { fuel = fuelPerCall; }

int fuelLeft() { return fuel; }

bool burnFuel() { return --fuel >= 0; }

// Nested loops run dry from the inside out. The culprit is the first that burnt most of the fuel.
void blameLoop(const uint loop, const int fuelAtStart) {
  if (culprit == 0u || (!culpritIsCertain && fuelAtStart > 0)) {
    culprit = loop;
    culpritIsCertain = fuelAtStart > LOOP_FUEL / 2;
  }
  fuelPerCall = 0;
}

void reportCulprit() {
  if (culprit != 0u) atomicCompSwap(status.dryLoop, 0u, culprit);
}
