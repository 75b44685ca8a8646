#!/bin/sh
# Prints a line for every peek and pop. Needs socat and jq.
printf '{"method":"io.peekpop.Daemon.Subscribe","more":true}\0' |
  socat -,ignoreeof "UNIX-CONNECT:${PEEKPOP_SOCKET:-/run/peekpop/socket}" | stdbuf -o0 tr '\0' '\n' |
  jq --unbuffered -r '.parameters.event.type | select(. == "peek" or . == "pop")'
