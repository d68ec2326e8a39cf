#pragma once

// The public API.

#include "core/files.hpp"
#include "core/host_math.hpp"
#include "gl/executor.hpp"
#include "gl/window.hpp"
#include "golden/probe.hpp"
#include "image/png.hpp"
#include "mesh/gltf.hpp"
#include "mesh/shapes.hpp"
#include "render/render_job.hpp"
#include "render/renderer.hpp"
#include "scene/model_scene.hpp"
#include "scene/queries.hpp"
#include "scene/scene_file.hpp"
#include "scene/traveller.hpp"
#include "sim/simulation.hpp"
