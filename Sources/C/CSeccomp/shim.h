#pragma once

#include <errno.h>
#include <seccomp.h>

// Swift does not import these macros.
static const uint32_t peekpop_seccomp_allow = SCMP_ACT_ALLOW;
static const uint32_t peekpop_seccomp_refuse = SCMP_ACT_ERRNO(EPERM);
