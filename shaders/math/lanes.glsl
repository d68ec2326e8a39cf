// The least `value` among the invocations that a driver runs in step with this one, or its own.
// No result may depend on which: use it only to take turns, so that all read the same address.
//
//   uint turn = leastAmongLanes(index);
//   if (turn != index) continue;
//   use(records[turn]);
//
// The back end replaces this body where lanes can vote.
uint leastAmongLanes(const uint value) { return value; }
