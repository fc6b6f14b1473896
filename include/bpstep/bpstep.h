/* bpstep: backpropagation, one number at a time. */
#pragma once

#include <bpstep/lesson.h>
#include <bpstep/net.h>
#include <bpstep/trace.h>
