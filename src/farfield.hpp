#pragma once

// The public API.

#include "gl/executor.hpp"
#include "gl/window.hpp"
#include "golden/probe.hpp"
