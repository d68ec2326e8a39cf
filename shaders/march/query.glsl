// Questions to the field, as src/scene/field_evaluator.hpp writes and explains them.
layout(local_size_x = 1) in;

struct Query {
  vec3 origin;
  float radius;
  vec3 direction;
  float reach;
};

layout(std430) readonly buffer Queries { Query queries[]; };
layout(std430) buffer Answers { vec4 answers[]; };
