// Lets a long pass split its work over several dispatches.
//
// Some drivers end every loop once a group of invocations has run 65,535 iterations in all. That is
// an error, unless the shader calls askToResume and so takes care of it:
//
//   State state = resuming() ? load() : start();
//   bool progressed = false;
//   while (!state.done) {
//     State next = advance(state);
//     if (loopsCutShort()) break;  // `next` may be wrong
//     state = next;
//     progressed = true;
//   }
//   save(state);
//   if (!state.done) askToResume(progressed);
//
// The driver may end the outer loop too, so ask the state whether the work is done. No loop may
// follow the last check. The compiler supplies the definitions, from loop_guard.glsl.
#ifndef FARFIELD_MATH_LOOPS
#define FARFIELD_MATH_LOOPS

// True once the driver has begun to end loops early: what was computed since the last call that
// gave false cannot be trusted. Constant on drivers without a limit.
bool loopsCutShort();

// False in a pass's first dispatch.
bool resuming();

// Has every invocation of the pass run again. It is an error if none is getting anywhere.
void askToResume(bool progressed);

#endif
